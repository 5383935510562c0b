"""Telnet option negotiation: telnetlib3's, limited to the supported options and made to follow RFC 854."""

import asyncio
import logging
from collections import deque
from typing import Any, Protocol

from telnetlib3.stream_reader import TelnetReader
from telnetlib3.stream_writer import TelnetWriter
from telnetlib3.telopt import (
    BINARY,
    CHARSET,
    DO,
    DONT,
    ECHO,
    EOR,
    GMCP,
    LOGOUT,
    MCCP2_COMPRESS,
    MSSP,
    NAWS,
    SB,
    SGA,
    TM,
    TTYPE,
    WILL,
    WONT,
)

from mud.net.telnet.writer import SocketWriter

OFFERED = (EOR, CHARSET, GMCP, MSSP, MCCP2_COMPRESS)
# Without BINARY, the telnet program takes some bytes of UTF-8 for control keys: the last of 小 is Ctrl-O.
ASKED_FOR = (NAWS, TTYPE, BINARY)

_LOCAL_OPTIONS = frozenset({*OFFERED, BINARY, SGA})
_REMOTE_OPTIONS = frozenset({*ASKED_FOR, CHARSET, SGA})


class OptionHandler(Protocol):
    """Receives the results of negotiation."""

    def switched(self, option: bytes, is_on: bool) -> None:
        """One of the server's options has been turned on or off."""

    def subnegotiated(self, option: bytes, payload: bytes) -> None: ...


class TextReader(TelnetReader):
    """Collects the bytes between telnet commands, without a stream reader's task switches."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[bytes] = []

    def feed_data(self, data: bytes) -> None:
        self.pieces.append(data)


class Negotiation(TelnetWriter):
    """One connection's negotiation state. It refuses every unsupported option."""

    slc_simulated = False  # Otherwise every byte of text is inspected in Python.
    options: OptionHandler
    _reader: TextReader

    def __init__(self, transport: asyncio.Transport, protocol: Any, **keywords: Any) -> None:
        super().__init__(transport, protocol, **keywords)
        self.output = SocketWriter(transport, protocol.limits.unread_bytes)
        self.is_hiding = False
        # A client's malformed commands are not worth logging.
        self.log = logging.getLogger(__name__)
        self.log.setLevel(logging.ERROR)
        # Most of a connection's memory, and all for options that never get this far.
        self.slctab, self._slc_callback, self._ext_send_callback = {}, {}, {}
        self._ext_callback = {LOGOUT: self.handle_logout}

    def begin(self) -> None:
        for option in ASKED_FOR:
            self.iac(DO, option)
        for option in OFFERED:
            # The length of compressed text gives away what encryption hides.
            if not (option == MCCP2_COMPRESS and self.get_extra_info("ssl_object")):
                self.iac(WILL, option)

    def release(self) -> None:
        """Close, and drop every reference that leads back here."""
        self.close()
        del self.options
        for option in (self.pending_option, self.local_option, self.remote_option):
            option._on_change = None

    def set_input_hidden(self, hidden: bool) -> None:
        """Offer ECHO, which stops the client from echoing. The server doesn't echo either."""
        self.is_hiding = hidden
        self.pending_option[WILL + ECHO] = False  # One who types ahead is asked again before they have answered.
        self.iac(WILL if hidden else WONT, ECHO)

    def send_iac(self, buf: bytes) -> None:
        self.output.write(buf)

    def handle_do(self, opt: bytes) -> bool:
        if opt in (TM, LOGOUT) or (opt == ECHO and self.is_hiding):
            return super().handle_do(opt)
        if opt not in _LOCAL_OPTIONS:
            self.iac(WONT, opt)
            return False
        was_on = self.local_option.enabled(opt)
        is_on = super().handle_do(opt)
        if is_on and not was_on:
            self.options.switched(opt, True)
        return is_on

    def handle_dont(self, opt: bytes) -> None:
        if opt in _LOCAL_OPTIONS and self.local_option.enabled(opt):
            self.options.switched(opt, False)
            self.iac(WONT, opt)

    def handle_will(self, opt: bytes) -> None:
        if opt not in _REMOTE_OPTIONS:
            self.iac(DONT, opt)
        elif not self.remote_option.enabled(opt):
            self.iac(DO, opt)  # Sent only if this is not already the answer to one.
            self.remote_option[opt] = True
            if opt == TTYPE:
                self.request_ttype()
            elif opt == NAWS:
                self.await_subnegotiation(NAWS)

    def handle_wont(self, opt: bytes) -> None:
        if self.remote_option.enabled(opt):
            self.iac(DONT, opt)

    def await_subnegotiation(self, option: bytes) -> None:
        """Delay the greeting briefly until this option's subnegotiation arrives."""
        self.pending_option[SB + option] = True

    def is_awaiting(self, option: bytes) -> bool:
        return self.pending_option.enabled(SB + option)

    def handle_subnegotiation(self, buf: deque[bytes]) -> None:
        option = buf.popleft()
        if self.local_option.enabled(option) or self.remote_option.enabled(option) or option == NAWS:
            self.options.subnegotiated(option, b"".join(buf))

    def stop_awaiting(self, option: bytes) -> None:
        self.pending_option[SB + option] = False

    def handle_ec(self, _byte: bytes) -> None:
        self._reader.feed_data(b"\x08")

    def handle_el(self, _byte: bytes) -> None:
        self._reader.feed_data(b"\x15")

    handle_ip = handle_el

    def handle_ayt(self, _byte: bytes) -> None:
        self.output.write(b"\r\n[Yes]\r\n")
