"""What a player is told when the model fails. The details go only to the server's log."""

from mud.agent.model import Fault
from mud.text import Text, _

_WORDS = {
    Fault.LOADING: _("The narrator is still getting ready; /status shows how far it is. Plain commands work now."),
    Fault.UNREACHABLE: _("The narrator can't be reached just now. Plain commands still work."),
    Fault.REJECTED: _("The narrator's service refused the request, and an admin has to look into it."),
    Fault.FILTERED: _("The narrator won't take that up. Try something else."),
    Fault.RATE_LIMITED: _("The narrator is being asked too much at once. Wait a moment, then type /retry."),
    Fault.QUOTA_SPENT: _("The narrator's quota is spent on every key. Plain commands still work."),
    Fault.CONTEXT_TOO_LONG: _("That was more than the narrator can hold in mind at once. Try a shorter line."),
    Fault.BAD_REPLY: _("The narrator lost the thread. Type /retry to ask again."),
    Fault.TIMED_OUT: _("The narrator took too long. Type /retry to ask again."),
    Fault.QUEUE_FULL: _("Too many people are waiting for the narrator. Wait a moment, then type /retry."),
    Fault.PLAYER_BUDGET_SPENT: _("You have spent your narrator budget for today. It starts afresh at midnight UTC."),
    Fault.SERVER_BUDGET_SPENT: _("The server's narrator budget for today is spent. It starts afresh at midnight UTC."),
}
_IN_BRIEF = {
    Fault.UNREACHABLE: _("can't be reached"),
    Fault.REJECTED: _("refuses requests"),
    Fault.RATE_LIMITED: _("rate limited"),
    Fault.QUOTA_SPENT: _("quota spent"),
    Fault.BAD_REPLY: _("gives bad replies"),
    Fault.TIMED_OUT: _("does not answer"),
    Fault.PLAYER_BUDGET_SPENT: _("your budget for today is spent"),
    Fault.SERVER_BUDGET_SPENT: _("the server's budget for today is spent"),
}


def explain(fault: Fault) -> Text:
    """The full message, shown when a turn fails."""
    return _WORDS[fault].styled("notice")


def in_brief(fault: Fault | None) -> Text | None:
    """A few words for /status, if the fault belongs there."""
    return _IN_BRIEF.get(fault) if fault else None
