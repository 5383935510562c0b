"""Finds a request's client address, which may be behind trusted proxies."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from mud.net.web.settings import WebSettings


def parse_address(address: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        parsed = ip_address(address)
        return (parsed.ipv4_mapped if isinstance(parsed, IPv6Address) else None) or parsed
    return None


def is_loopback(host: str) -> bool:
    parsed = parse_address(host)
    return parsed.is_loopback if parsed else host == "localhost"


def is_proxy(address: str, settings: WebSettings) -> bool:
    parsed = parse_address(address)
    return parsed is not None and any(parsed in network for network in settings.web_proxies)


def client_address(peer: str, forwarded_for: Iterable[str], settings: WebSettings) -> str:
    """Walk X-Forwarded-For from the right, past trusted proxies. Anything further left could be forged."""
    hops = ",".join(forwarded_for).split(",")
    address = peer
    while hops and is_proxy(address, settings) and (caller := parse_address(hops.pop().strip())):
        address = str(caller)
    return address
