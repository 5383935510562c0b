"""A bulletin board that every player shares: /board, /post and /unpost.

The notices are shared state, so they survive a crash. How far each player has read is a Saveable of their own.
"""

from typing import Any

from mud.api import Caller, Plugin, Refusal, StateVar, Turn, is_muted

plugin = Plugin("board")

MOST_NOTICES = 30
LONGEST_NOTICE = 300

# Each notice, an author and a text, has a key of its own. So one player's /undo never disturbs another's notice.
NOTICES: StateVar[tuple[str, str]] = plugin.state("notices", default=("", ""), shared=True)


@plugin.saveable
class ReadMark:
    """The key of the newest notice that a player has read."""

    save_id = "board.ReadMark"

    def __init__(self) -> None:
        self.newest = ""

    def capture_state(self) -> str:
        return self.newest

    def restore_state(self, state: Any) -> None:
        self.newest = str(state)


@plugin.command("board", "[all]")
def board(caller: Caller, argument: str) -> None:
    """Read the notices that are new to you, or all of them."""
    mark, notices = caller.saveable(ReadMark), NOTICES.all(caller.view)
    lines = [
        f"{number}. {author}: {text}"
        for number, (key, (author, text)) in enumerate(notices.items(), start=1)
        if key > mark.newest or argument.casefold() == "all"
    ]
    caller.tell(*lines or ["No new notices. /board all shows the old ones." if notices else "The board is empty."])
    mark.newest = max([mark.newest, *notices])


@plugin.command("post", "WORDS")
def post(caller: Caller, argument: str) -> None:
    """Pin a notice on the board."""
    if caller.is_guest or is_muted(caller.view):
        raise Refusal("Guests and muted players cannot post.")
    if not 0 < len(argument) <= LONGEST_NOTICE:
        raise Refusal(f"Type /post and a notice of up to {LONGEST_NOTICE} characters.")

    def pin(turn: Turn) -> None:
        NOTICES.set(turn, (caller.name, argument), key=turn.serial())  # Later serials sort after earlier ones.
        for oldest in list(NOTICES.all(turn))[:-MOST_NOTICES]:
            NOTICES.clear(turn, key=oldest)
        turn.tell("You pin up your notice.")

    caller.run(pin)


@plugin.command("unpost", "NUMBER", role="admin")
def unpost(caller: Caller, argument: str) -> None:
    """Take a notice off the board."""
    keys = {str(number): key for number, key in enumerate(NOTICES.all(caller.view), start=1)}
    if argument not in keys:
        raise Refusal("There is no such notice. /board all lists them.")

    def unpin(turn: Turn) -> None:
        NOTICES.clear(turn, key=keys[argument])
        turn.tell("You take the notice down.")

    caller.run(unpin)
