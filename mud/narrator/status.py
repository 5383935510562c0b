"""The narrator's lines in /status."""

from mud.agent.budget import Budgets
from mud.agent.model import ModelError, Payer, Status
from mud.narrator.fault_messages import in_brief
from mud.narrator.narrator import Narrator
from mud.text import Text, _, listed


def status_lines(narrator: Narrator | None, payer: Payer) -> list[Text]:
    """The narrator's state, and the player's token budget where there is one."""
    if narrator is None:
        return [_("Narrator: off")]
    status, budgets = narrator.services.model.status(), narrator.budgets
    if budgets is None:
        return [_state(status)]
    try:
        budgets.check(payer)
    except ModelError as spent:
        status = Status("unavailable", status.detail, spent.fault)
    return [_state(status), _tokens(budgets, payer)]


def _state(status: Status) -> Text:
    details = listed(filter(None, (status.detail, in_brief(status.fault))))
    return {
        "ready": _("Narrator: ready ({details})", details=details),
        "loading": _("Narrator: loading ({details})", details=details),
        "unavailable": _("Narrator: unavailable ({details})", details=details),
    }[status.state]


def _tokens(budgets: Budgets, payer: Payer) -> Text:
    allowance = budgets.allowance(payer)
    if allowance.limit is None:
        return _("Budget: {used:,} tokens used today, with no limit", used=allowance.used)
    return _("Budget: {used:,} of {limit:,} tokens used today", used=allowance.used, limit=allowance.limit)
