"""Looks up bans by character, address or network."""

import time
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from mud.engine.core.keys import is_character
from mud.store.sanctions import Sanction
from mud.text import Text, _

Network = IPv4Network | IPv6Network


class Bans:
    """An index of the bans in force. A lookup takes the same time however many there are."""

    def __init__(self, sanctions: Iterable[Sanction]) -> None:
        self._by_subject = {each.subject: each for each in sanctions if each.kind == "ban"}
        networks = (ip_network(subject) for subject in self._by_subject if not is_character(subject))
        self._sizes = {(network.version, network.prefixlen) for network in networks}

    def on(self, character: str, address: str) -> Sanction | None:
        """The ban that covers this character or address, if any."""
        subjects = [character]
        if self._sizes and (network := network_of(address)):
            host = ip_address(address) if network.version == 6 else network.network_address
            sizes = (size for version, size in self._sizes if version == host.version)
            subjects += (str(ip_network((host, size), strict=False)) for size in sizes)
        return next((ban for ban in map(self._by_subject.get, subjects) if ban and ban.is_in_force), None)


def network_of(written: str) -> Network | None:
    """Parse an address or a network, or return None. An IPv6 address stands for its /64, which is one home."""
    try:
        if "/" in written:
            return ip_network(written, strict=False)
        address = ip_address(written)
    except ValueError:
        return None
    if not isinstance(address, IPv6Address):
        return IPv4Network(address)
    return IPv4Network(address.ipv4_mapped) if address.ipv4_mapped else IPv6Network((int(address), 64), strict=False)


def describe_terms(sanction: Sanction) -> Text:
    """The end of a sentence about a sanction: its expiry and its reason."""
    why = _(". Reason: {reason}", reason=sanction.reason) if sanction.reason else _(".")
    if sanction.until is None:
        return why
    return _(" until {when} UTC{why}", when=time.strftime("%Y-%m-%d %H:%M", time.gmtime(sanction.until)), why=why)
