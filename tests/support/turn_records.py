"""Turn records made by hand, for tests of the store that need no engine."""

from mud.engine.core.outcomes import TurnRecord


def key(subject):
    return "place", subject, ""


def play(store, cause, changes, *, kind="action", relied=(), affected=()):
    """Journal the next turn. `changes` maps a subject to its old and new place."""
    number = store.journal.turn + 1
    changed = {key(subject): change for subject, change in changes.items()}
    record = TurnRecord(number, number / 2, cause, kind, changed, frozenset(map(key, relied)), frozenset(affected), "")
    store.journal.record(record)
    return number
