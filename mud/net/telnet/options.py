"""Handlers for the telnet options NAWS, TTYPE with MTTS, CHARSET, MCCP2, MSSP and GMCP."""

import re
import struct
from collections.abc import Callable

from telnetlib3.telopt import ACCEPTED, CHARSET, GMCP, IS, MCCP2_COMPRESS, MSSP, NAWS, REJECTED, REQUEST, TTYPE

from mud.net.colours import BASIC, EXTENDED, NO_COLOUR, TRUE_COLOUR, colour_depth
from mud.net.display import Display
from mud.net.telnet.gmcp import Gmcp
from mud.net.telnet.negotiation import Negotiation
from mud.session.session import Session
from mud.session.terminal.charsets import CHARSETS, charset_named

MTTS_ROUNDS = 3  # The client's name, its terminal, and its abilities as bits.
MTTS_SCREEN_READER = 64
MTTS_DEPTHS = ((256, TRUE_COLOUR), (8, EXTENDED), (1, BASIC))

_MTTS = re.compile(r"MTTS (\d{1,9})")
_TRANSLATION_TABLE = re.compile(rb"^\[TTABLE ?\].", re.DOTALL)


class TelnetOptions:
    """Applies one client's negotiated options to its display and session."""

    def __init__(self, negotiation: Negotiation, display: Display, session: Session, mssp: Callable[[], bytes]) -> None:
        self._negotiation = negotiation
        self._output = negotiation.output
        self._display = display
        self._session = session
        self._mssp = mssp
        self._gmcp: Gmcp | None = None
        self._terminals: tuple[str, ...] = ()

    def switched(self, option: bytes, is_on: bool) -> None:
        if option == MCCP2_COMPRESS:
            (self._output.start_compressing if is_on else self._output.stop_compressing)()
        elif option == GMCP and is_on:
            self._gmcp = Gmcp(self._output, self._session)
        elif option == GMCP:
            self._gmcp = None
            self._session.subscribe(None)
        elif option == MSSP and is_on:
            self._output.subnegotiate(MSSP, self._mssp())
        elif option == CHARSET and is_on:
            self._output.subnegotiate(CHARSET, REQUEST + "".join(f";{name}" for name in CHARSETS).encode())
            self._negotiation.await_subnegotiation(CHARSET)

    def subnegotiated(self, option: bytes, payload: bytes) -> None:
        verb, rest = payload[:1], payload[1:]
        if option == CHARSET and verb == REQUEST:
            self._answer_charsets(rest)
            return
        self._negotiation.stop_awaiting(option)
        if option == NAWS and len(payload) == 4:
            self._display.resize(*struct.unpack("!HH", payload))
        elif option == TTYPE and verb == IS:
            self._learn_terminal(rest.decode("ascii", "replace").upper())
        elif option == CHARSET and verb == ACCEPTED:
            self._use_charset(rest)
        elif option == GMCP and self._gmcp:
            self._gmcp.receive(payload)

    def say_goodbye(self) -> None:
        if self._gmcp:
            self._gmcp.say_goodbye()

    def _learn_terminal(self, name: str) -> None:
        display, is_repeat = self._display, name in self._terminals
        self._terminals = (*self._terminals, name)[-MTTS_ROUNDS:]
        if abilities := _MTTS.fullmatch(name):
            bits = int(abilities[1])
            display.depth = next((depth for bit, depth in MTTS_DEPTHS if bits & bit), NO_COLOUR)
            display.reports_screen_reader = bool(bits & MTTS_SCREEN_READER)
        else:
            display.depth = colour_depth(name)
            # Windows' telnet starts with ANSI, and really becomes each lesser terminal that it goes on to name.
            if not is_repeat and len(self._terminals) < MTTS_ROUNDS and self._terminals != ("ANSI",):
                self._negotiation.request_ttype()
        display.refresh()

    def _answer_charsets(self, request: bytes) -> None:
        listed = _TRANSLATION_TABLE.sub(b"", request)
        offers = listed[1:].split(listed[:1]) if listed else []
        spelling = {charset_named(offer.decode("ascii", "replace")): offer for offer in offers}
        chosen = next((spelling[name] for name in CHARSETS if name in spelling), None)
        # When both sides ask at once, RFC 2066 has the server's request stand.
        if chosen is None or self._negotiation.is_awaiting(CHARSET):
            self._output.subnegotiate(CHARSET, REJECTED)
        else:
            self._output.subnegotiate(CHARSET, ACCEPTED + chosen)
            self._use_charset(chosen)

    def _use_charset(self, name: bytes) -> None:
        if charset := charset_named(name.decode("ascii", "replace")):
            self._display.reported_charset = charset
            self._display.refresh()
