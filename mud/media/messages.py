"""The messages that carry a link to a picture or speech, or say why there is none.

A browser shows or plays the file, and a terminal prints the link.
"""

from mud.agent.model import Fault
from mud.text import Text, _

MEDIA_STYLES = frozenset({"picture", "audio"})
_BUDGETS = (Fault.PLAYER_BUDGET_SPENT, Fault.SERVER_BUDGET_SPENT)


def picture(link: str, caption: str) -> Text:
    return _("Picture of {caption}: {link}", caption=caption, link=link).styled("picture")


def audio(link: str) -> Text:
    return _("Listen: {link}", link=link).styled("audio")


def picture_failed(fault: Fault) -> Text:
    if fault in _BUDGETS:
        return _("Today's budget has no room for new pictures. It starts afresh at midnight UTC.")
    return _("No picture could be made just now. /image tries again.")


def speech_failed(fault: Fault) -> Text:
    if fault in _BUDGETS:
        return _("Today's budget has no room for new speech. It starts afresh at midnight UTC.")
    return _("The voice can't speak just now. It comes back by itself.")
