"""The greeting and the login dialogue. Nothing typed here is logged or echoed."""

from contextlib import suppress

from mud.session.auth.authenticator import NO_SUCH_ACCOUNT, Authenticator
from mud.session.auth.codes import is_code, split_off_code
from mud.session.auth.identity import Identity, name_error, normalize_name
from mud.session.auth.passwords import password_error
from mud.session.connection import Dialogue
from mud.session.errors import Denied, InputEnded
from mud.store import Account
from mud.store.invitations import Invitation
from mud.text import Text, _, verbatim

_CREATING = {
    "open": [_("  create NAME PASSWORD   make a new character")],
    "invite": [_("  create NAME PASSWORD CODE"), _("                         make a new character, by invitation")],
    "closed": [],
}
_IN_NAMES = str.maketrans("", "", ".-'’")


async def log_in(client: Dialogue, auth: Authenticator, title: str) -> Identity:
    """Greet the client, and return once it has logged in, created an account or chosen to be a guest."""
    client.tell(_("Welcome to {title}.", title=verbatim(title)).styled("title"), verbatim(""), *_ways_in(auth))
    while True:
        try:
            if identity := await _answer(client, auth, await client.read()):
                return identity
        except Denied as denial:
            client.tell(denial.reason)


def _ways_in(auth: Authenticator) -> list[Text]:
    return [
        _("Type your name or your invitation code to begin, or one of:")
        if auth.admission.registration == "invite"
        else _("Type your name to begin, or one of:"),
        *_CREATING[auth.admission.registration],
        _("  connect NAME PASSWORD  return to yours"),
        *[_("  guest                  look around first")] * auth.admission.allows_guests,
        _("  quit                   leave"),
    ]


async def _answer(client: Dialogue, auth: Authenticator, line: str) -> Identity | None:
    address = client.connection.address
    words = line.split(maxsplit=2)
    first = normalize_name(words[0]).casefold().removeprefix("/") if words else ""
    match [first, *words[1:]]:
        case ["create", name, password]:
            return await _create_in_one_line(client, auth, name, password)
        case ["connect", name, password]:
            return await _connect(client, auth, name, password)
        case ["create", name]:
            auth.refuse_if_closed()
            if await auth.find(name):
                raise Denied(_("That name is taken. If it is yours, type it alone."))
            return await _ask_for_password(client, auth, name)
        case ["connect", "guest"] | ["guest"]:
            return auth.guest(address)
        case ["connect", name]:
            return await _ask_for_password(client, auth, name)
        case ["quit"]:
            client.tell(_("Goodbye."))
            raise InputEnded
        case [_first, *rest] if is_code(line):
            return await _redeem_or_take_as_name(client, auth, line, may_be_a_name=not (rest or name_error(first)))
        case [word] if word not in ("", "create", "connect", "help", "?"):
            return await _ask_for_password(client, auth, words[0])
    client.tell(*_ways_in(auth))
    return None


async def _create_in_one_line(client: Dialogue, auth: Authenticator, name: str, password: str) -> Identity:
    """Create an account. A password may have spaces and a name may not, so `create Anna Lee secret` is ambiguous."""
    auth.refuse_if_closed()
    before, code = split_off_code(password)
    if auth.admission.registration == "invite":
        if not (before and code):
            raise Denied(_("This game is by invitation. Type its code alone, or: create NAME PASSWORD CODE"))
        password = before
    elif before and code and await auth.is_invitation(code):
        password = before
    else:
        code = ""  # In an open game, it is the end of a password that has spaces.
    *leading, last = password.split()
    if leading and all(map(_is_like_a_name, leading)) and not _is_like_a_name(last) and not password_error(last):
        raise Denied(
            _("A name is one word, so join its parts. If the spaces are in your password, type the name alone.")
        )
    identity = await auth.create(name, password, client.connection.address, code)
    if leading:
        told = (
            _(
                "Your name is {name}. All between it and the code, spaces included, is your password.",
                name=identity.name,
            )
            if code
            else _(
                "Your name is {name}. All that you typed after it, spaces included, is your password.",
                name=identity.name,
            )
        )
        client.tell(told.styled("notice"))
    return identity


def _is_like_a_name(word: str) -> bool:
    return word[0].isupper() and word.translate(_IN_NAMES).isalpha()


async def _ask_for_password(client: Dialogue, auth: Authenticator, name: str) -> Identity | None:
    address = client.connection.address
    if fault := name_error(normalize_name(name)):
        raise Denied(fault)
    if await auth.find(name):
        password = await client.read(_("Password: "), hidden=True)
        try:
            return await _connect(client, auth, name, password)
        except Denied as denial:
            client.tell(denial.reason, _("Type your name to try again."))
            return None
    if auth.admission.registration == "closed":
        raise Denied(NO_SUCH_ACCOUNT["closed"])
    if auth.admission.registration == "open":
        client.tell(_("Nobody here has that name, so it can be yours. A blank line goes back."))
        return await _create_guided(client, auth, name, "")
    client.tell(_("Nobody here has that name. With an invitation, it can be yours. A blank line goes back."))
    while code := await client.read(_("Invitation code: ")):
        try:
            await auth.invitation_for(code, address)
        except Denied as denial:
            if denial.is_final:
                raise
            client.tell(denial.reason)
        else:
            return await _create_guided(client, auth, name, code)
    client.tell(*_ways_in(auth))
    return None


async def _create_guided(client: Dialogue, auth: Authenticator, name: str, code: str) -> Identity | None:
    if name and (password := await choose_password(client)):
        return await auth.create(name, password, client.connection.address, code)
    client.tell(*_ways_in(auth))
    return None


async def _connect(client: Dialogue, auth: Authenticator, name: str, password: str) -> Identity | None:
    """Log in with a password. Someone who was handed a reset code may well type that in its place."""
    try:
        return await auth.connect(name, password, client.connection.address)
    except Denied:
        if not await auth.is_reset_code(name, password, client.connection.address):
            raise
    return await _redeem(client, auth, password, await auth.look_up_code(password, client.connection.address))


async def _find_code(client: Dialogue, auth: Authenticator, code: str) -> Invitation | Account | None:
    with suppress(Denied):
        return await auth.look_up_code(code, client.connection.address)
    return None


async def _redeem_or_take_as_name(
    client: Dialogue, auth: Authenticator, line: str, may_be_a_name: bool
) -> Identity | None:
    """Answer a line that has the form of a code. Without its dashes, a code is also a possible name."""
    if may_be_a_name and await auth.find(line):
        return await _ask_for_password(client, auth, line)
    if may_be_a_name and auth.admission.registration == "open" and not await auth.is_invitation(line):
        found = await _find_code(client, auth, line)
        return await (_redeem(client, auth, line, found) if found else _ask_for_password(client, auth, line))
    return await _redeem(client, auth, line, await auth.look_up_code(line, client.connection.address))


async def _redeem(client: Dialogue, auth: Authenticator, code: str, found: Invitation | Account) -> Identity | None:
    if isinstance(found, Invitation):
        client.tell(_("That invitation is good. A blank line goes back."))
        return await _create_guided(client, auth, await _choose_name(client, auth), code)
    client.tell(_("That code sets a new password for {name}. A blank line goes back.", name=found.name))
    if password := await choose_password(client):
        return await auth.reset_password(code, password, client.connection.address)
    client.tell(*_ways_in(auth))
    return None


async def _choose_name(client: Dialogue, auth: Authenticator) -> str:
    """Ask for a free name. Returns "" if the player gives up with a blank line."""
    while name := await client.read(_("Choose a name: ")):
        if fault := name_error(normalize_name(name)):
            client.tell(fault)
        elif await auth.find(name):
            client.tell(_("That name is taken."))
        else:
            break
    return name


async def choose_password(client: Dialogue) -> str:
    """Ask for a valid password twice. Returns "" if the player gives up with a blank line."""
    while password := await client.read(_("Choose a password: "), hidden=True):
        if fault := password_error(password):
            client.tell(fault)
        elif await client.read(_("Password again: "), hidden=True) == password:
            break
        else:
            client.tell(_("The two passwords differ."))
    return password
