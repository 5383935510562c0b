"""Making, listing and revoking invitations, shared by the slash commands, the console and `mud admin`."""

import time
from dataclasses import dataclass
from urllib.parse import urlsplit

from mud.content.values import seconds_in
from mud.session.auth.admission import Admission
from mud.session.auth.codes import LinkKind, grouped, is_code, link_to, new_code, normalize_code
from mud.session.errors import Denied
from mud.session.terminal.text import plain
from mud.store import GameStore
from mud.store.audit import CONSOLE
from mud.store.invitations import Invitation
from mud.text import Text, _, ngettext, verbatim

USUAL_USES = "1"
USUAL_LIFETIME = "7d"
MOST_USES = 1000
MOST_INVITATIONS = 200
LONGEST_NOTE = 200


@dataclass(frozen=True, slots=True)
class InvitationTerms:
    """What an admin asked for, as they wrote it. A blank stands for the usual."""

    uses: str = ""
    lifetime: str = ""
    note: str = ""

    @classmethod
    def parse(cls, written: str) -> "InvitationTerms":
        """Read `[USES] [TIME] [NOTE]`. The first two may come in either order."""
        words, terms = written.split(), {}
        while words and words[0].lstrip("-+")[:1].isdecimal():
            name = "uses" if words[0].lstrip("-+").isdecimal() else "lifetime"
            # "3 days" must not pass as three uses and a note.
            if name in terms or "".join(words[1:2]).lower().rstrip("s") in ("minute", "hour", "day", "week", "month"):
                raise Denied(_("Give the uses, the time or both, like: 5 30d"))
            terms[name] = words.pop(0)
        return cls(**terms, note=" ".join(words))


@dataclass(frozen=True, slots=True)
class Inviter:
    """One admin's actions on invitations. Each raises `Denied` if it can't be done."""

    store: GameStore
    admission: Admission
    by: str = CONSOLE

    async def create(self, terms: InvitationTerms) -> tuple[Invitation, str]:
        """A new invitation, and its code, which can't be had again."""
        uses, note = terms.uses.strip() or USUAL_USES, " ".join(plain(terms.note).split())
        if not (uses.isdecimal() and len(uses) < 9 and 0 < int(uses) <= MOST_USES):
            raise Denied(_("An invitation has 1 to {most} uses.", most=MOST_USES))
        try:
            seconds = seconds_in(terms.lifetime.strip() or USUAL_LIFETIME)
        except ValueError:
            raise Denied(_("Write how long as 30m, 12h or 7d, up to 365d.")) from None
        if len(note) > LONGEST_NOTE:
            raise Denied(_("A note is at most {longest} characters.", longest=LONGEST_NOTE))
        if len(await self.store.invitations.usable()) >= MOST_INVITATIONS:
            raise Denied(_("There are {most} open invitations already. Revoke one first.", most=MOST_INVITATIONS))
        code = new_code()
        invitation = await self.store.invitations.add(code, self.by, note, int(uses), seconds)
        await self.store.audit.note(self.by, "invite", f"invitation {invitation.number}", str(_terms_of(invitation)))
        return invitation, code

    async def invite(self, terms: InvitationTerms) -> list[Text]:
        """Make an invitation, and return what to tell the admin."""
        invitation, code = await self.create(terms)
        warning = self.warning()
        return [
            _("Invitation {number}: {terms}", number=invitation.number, terms=_terms_of(invitation)),
            *show_code(self.admission, "invite", code),
            *([warning] if warning else []),
        ]

    def warning(self) -> Text | None:
        """Why an invitation makes no difference just now, if it doesn't."""
        return {
            "open": _("Registration is open, so anyone can join without one. --registration invite changes that."),
            "closed": _("Registration is closed, so nobody can use one until the server has --registration invite."),
        }.get(self.admission.registration)

    async def listing(self) -> list[Text]:
        lines = [
            _("{number}. By {name}: {terms}", number=each.number, name=each.made_by, terms=_terms_of(each))
            for each in await self.store.invitations.usable()
        ]
        return lines or [_("There are no open invitations.")]

    async def revoke(self, which: str) -> Text:
        """`which` is an invitation's number, or its code. Accounts that were made with it stay."""
        invitations, which = self.store.invitations, which.strip().strip("#.")
        number = int(which) if which.isdecimal() and len(which) < 9 else None
        if is_code(which) and (found := await invitations.find(normalize_code(which))):
            number = found.number
        if number is None or not await invitations.revoke(number):
            raise Denied(_("No open invitation has that number or code."))
        await self.store.audit.note(self.by, "uninvite", f"invitation {number}")
        return _("Invitation {number} is revoked.", number=number)


def show_code(admission: Admission, kind: LinkKind, code: str) -> list[Text]:
    """The lines that give an admin a code and its link. They are never wrapped, so that they can be copied."""
    lines = [_("  Code: {code}", code=grouped(code)).styled("art")]
    if page := admission.front_page:
        lines.append(_("  Link: {link}", link=link_to(page, kind, code)).styled("art"))
    lines.append(_("It is shown only now. By telnet or SSH, they type the code at the greeting."))
    if page and urlsplit(page).hostname in ("localhost", "127.0.0.1", "::1"):
        lines.append(_("That link works only on the server's machine. --web-url gives links your public address."))
    return lines


def _terms_of(invitation: Invitation) -> Text:
    return _(
        "{uses} left, until {when} UTC{note}",
        uses=ngettext("{count} use", "{count} uses", invitation.uses_left),
        when=time.strftime("%Y-%m-%d %H:%M", time.gmtime(invitation.expires_at)),
        note=verbatim(f" ({invitation.note})" * bool(invitation.note)),
    )
