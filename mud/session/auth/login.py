"""The greeting, and the conversation that ends with knowing who is there. Nothing typed here is kept or repeated."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mud.session.auth.authenticator import Denied
from mud.session.auth.identity import Identity, fault_in_name, tidy_name
from mud.session.auth.passwords import fault_in_password
from mud.session.line_queue import InputEnded
from mud.text import _, verbatim

if TYPE_CHECKING:
    from mud.session.session import Session

WAYS_IN = (
    _("Type your name to begin, or one of:"),
    _("  create NAME PASSWORD   make a new character"),
    _("  connect NAME PASSWORD  return to yours"),
    _("  guest                  look around first"),
    _("  quit                   leave"),
)


async def log_in(session: Session) -> Identity:
    title = verbatim(session.game.engine.world.settings.title)
    session.tell(_("Welcome to {title}.", title=title).styled("title"), verbatim(""), *WAYS_IN)
    while True:
        try:
            if identity := await _answer(session, await session.read()):
                return identity
        except Denied as denial:
            session.tell(denial.reason)


async def _answer(session: Session, line: str) -> Identity | None:
    gate, address = session.game.gate, session.connection.address
    words = line.split(maxsplit=2)
    first = tidy_name(words[0]).casefold().removeprefix("/") if words else ""
    match [first, *words[1:]]:
        case ["create", name, password]:
            return await gate.create(name, password, address)
        case ["connect", name, password]:
            return await gate.connect(name, password, address)
        case ["create", name]:
            if await gate.find(name):
                raise Denied(_("That name is taken. If it is yours, type it alone."))
            return await _guide(session, name)
        case ["connect", "guest"] | ["guest"]:
            return gate.guest(address)
        case ["connect", name]:
            return await _guide(session, name)
        case ["quit"]:
            session.tell(_("Goodbye."))
            raise InputEnded
        case [word] if word not in ("", "create", "connect", "help", "?"):
            return await _guide(session, words[0])
    session.tell(*WAYS_IN)
    return None


async def _guide(session: Session, name: str) -> Identity | None:
    gate, address = session.game.gate, session.connection.address
    if fault := fault_in_name(tidy_name(name)):
        raise Denied(fault)
    if await gate.find(name):
        password = await session.read(_("Password: "), hidden=True)
        try:
            return await gate.connect(name, password, address)
        except Denied as denial:
            session.tell(denial.reason, _("Type your name to try again."))
            return None
    session.tell(_("Nobody here has that name, so it can be yours. A blank line goes back."))
    if password := await choose_password(session):
        return await gate.create(name, password, address)
    session.tell(*WAYS_IN)
    return None


async def choose_password(session: Session) -> str:
    """A good password typed twice, or nothing if the player gives up with a blank line."""
    while password := await session.read(_("Choose a password: "), hidden=True):
        if fault := fault_in_password(password):
            session.tell(fault)
        elif await session.read(_("Password again: "), hidden=True) == password:
            break
        else:
            session.tell(_("The two passwords differ."))
    return password
