"""Chooses the proxy for a URL from the environment, by the rules that httpx2 follows for the other APIs."""

import re
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import SplitResult, urlsplit
from urllib.request import getproxies


def proxy_for(url: str) -> str | None:
    """The proxy that HTTPS_PROXY, HTTP_PROXY or ALL_PROXY names, unless NO_PROXY covers the URL."""
    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or proxies.get("all")
    if not proxy or any(_covers(entry.strip().lower(), parts) for entry in proxies.get("no", "").split(",")):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _covers(entry: str, url: SplitResult) -> bool:
    """Whether an entry of NO_PROXY applies. The standard library's test knows no networks, wildcards or schemes."""
    host = url.hostname or ""
    scheme, _, place = entry.rpartition("://")
    if not entry or scheme not in ("", "all", url.scheme):
        return False
    with suppress(ValueError):
        return ip_address(host) in ip_network(re.sub(r"^\[(.*)\](?!:)", r"\1", place), strict=False)
    try:
        parts = urlsplit(f"//{place}")
        name, port = parts.hostname or "", parts.port
    except ValueError:
        return False
    if port not in (None, url.port or (443 if url.scheme == "https" else 80)):
        return False
    if place in ("", "*"):
        return True
    domain = name.removeprefix("*")
    has_subdomains = not scheme or name != domain
    return bool(domain) and (host == domain or (has_subdomains and host.endswith(f".{domain.removeprefix('.')}")))
