"""Checks the ports, the TLS and SSH keys, and how exposed the server is."""

import resource
from contextlib import ExitStack

from mud.cli.diagnostics.findings import Findings, fail, note, ok
from mud.cli.diagnostics.storage import is_being_served
from mud.cli.failure import Failure
from mud.cli.settings import Settings
from mud.cli.startup.lazy_port import bind
from mud.cli.startup.ports import PortInUse, explain_listen_errors, require_a_port
from mud.cli.startup.ssh_port import HOST_KEY_FILE, read_host_key
from mud.net.telnet.tls import BadCertificate, load_certificate
from mud.net.web.addresses import is_loopback

FEW_OPEN_FILES = 4096


async def check_ports(settings: Settings) -> Findings:
    require_a_port(settings)
    is_served = await is_being_served(settings)
    if is_served:
        yield note("ports", "A server is running on this database. Stop it before you start another.")
    with ExitStack() as held:  # Until the end, so that two ways in can't both be given one port.
        for way in ("telnet", "tls", "ssh", "web"):
            if not (port := getattr(settings, f"{way}_port")):
                continue
            try:
                for bound in await explain_listen_errors(
                    bind(settings.host, port), settings.host, port, f"--{way}-port"
                ):
                    held.enter_context(bound)
                yield ok("ports", f"{way}: {settings.host} port {port} is free")
            except Failure as failure:
                is_expected = is_served and isinstance(failure, PortInUse)
                yield ok("ports", f"{way}: port {port} is in use") if is_expected else fail("ports", str(failure))
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= hard < FEW_OPEN_FILES:
        yield note("ports", f"Each connection is an open file, and only {hard} are allowed. Raise `ulimit -Hn`.")


async def check_keys(settings: Settings) -> Findings:
    if settings.tls_port:
        try:
            load_certificate(settings.tls_cert, settings.tls_key)
            yield ok("keys", f"{settings.tls_cert} and its key belong together")
        except BadCertificate as error:
            yield fail("keys", str(error))
    if settings.ssh_port and (path := settings.data / HOST_KEY_FILE).exists():
        yield ok("keys", f"SSH host key {read_host_key(path).get_fingerprint()}")


async def check_exposure(settings: Settings) -> Findings:
    is_open = not is_loopback(settings.host)
    if not (is_open or settings.web_url):
        yield ok("exposure", "only this machine can connect; --host 0.0.0.0 lets others in")
        return
    if settings.no_throttle:
        yield note("exposure", "--no-throttle lets any stranger guess passwords and spend your tokens. Turn it off.")
    if is_open and settings.telnet_port and not (settings.ssh_port or settings.tls_port):
        yield note("exposure", "Telnet sends passwords unencrypted. Offer --ssh-port or --tls-port as well.")
    if settings.web_port and not (settings.web_origin or "").startswith("https:"):
        yield note("exposure", "Browsers send passwords unencrypted. Put a TLS proxy in front, and set --web-url.")
    if settings.web_port and settings.web_url and not settings.web_proxies:
        yield note("exposure", "All browsers will share the proxy's address and its limits. Set --web-proxies.")
    if any(network.prefixlen == 0 for network in settings.web_proxies):
        yield note("exposure", "--web-proxies lets anyone claim any address. Name only your own proxy.")
