"""The greeting and the login dialogue. Nothing typed here is logged or echoed."""

from mud.session.auth.authenticator import Authenticator
from mud.session.auth.identity import Identity, name_error, normalize_name
from mud.session.auth.passwords import password_error
from mud.session.connection import Dialogue
from mud.session.errors import Denied, InputEnded
from mud.text import _, verbatim

LOGIN_HELP = (
    _("Type your name to begin, or one of:"),
    _("  create NAME PASSWORD   make a new character"),
    _("  connect NAME PASSWORD  return to yours"),
    _("  guest                  look around first"),
    _("  quit                   leave"),
)
_IN_NAMES = str.maketrans("", "", ".-'’")


async def log_in(client: Dialogue, auth: Authenticator, title: str) -> Identity:
    """Greet the client, and return once it has logged in, created an account or chosen to be a guest."""
    client.tell(_("Welcome to {title}.", title=verbatim(title)).styled("title"), verbatim(""), *LOGIN_HELP)
    while True:
        try:
            if identity := await _answer(client, auth, await client.read()):
                return identity
        except Denied as denial:
            client.tell(denial.reason)


async def _answer(client: Dialogue, auth: Authenticator, line: str) -> Identity | None:
    address = client.connection.address
    words = line.split(maxsplit=2)
    first = normalize_name(words[0]).casefold().removeprefix("/") if words else ""
    match [first, *words[1:]]:
        case ["create", name, password]:
            return await _create_in_one_line(client, auth, name, password)
        case ["connect", name, password]:
            return await auth.connect(name, password, address)
        case ["create", name]:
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
        case [word] if word not in ("", "create", "connect", "help", "?"):
            return await _ask_for_password(client, auth, words[0])
    client.tell(*LOGIN_HELP)
    return None


async def _create_in_one_line(client: Dialogue, auth: Authenticator, name: str, password: str) -> Identity:
    """Create an account. A password may have spaces and a name may not, so `create Anna Lee secret` is ambiguous."""
    *leading, last = password.split()
    if leading and all(map(_is_like_a_name, leading)) and not _is_like_a_name(last) and not password_error(last):
        raise Denied(
            _("A name is one word, so join its parts. If the spaces are in your password, type the name alone.")
        )
    identity = await auth.create(name, password, client.connection.address)
    if leading:
        told = _(
            "Your name is {name}. All that you typed after it, spaces included, is your password.", name=identity.name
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
            return await auth.connect(name, password, address)
        except Denied as denial:
            client.tell(denial.reason, _("Type your name to try again."))
            return None
    client.tell(_("Nobody here has that name, so it can be yours. A blank line goes back."))
    if password := await choose_password(client):
        return await auth.create(name, password, address)
    client.tell(*LOGIN_HELP)
    return None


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
