"""The output of /debug: a narrated turn's memories, prompt, replies and tool calls, as they happen."""

from collections.abc import Iterator
from dataclasses import fields
from weakref import WeakKeyDictionary

from mud.agent import events
from mud.agent.model import Message
from mud.narrator.events import Event, LoreUsed, Recalled, TurnBegan, TurnEnded, Withheld
from mud.narrator.narration import Narration
from mud.session.player import Player
from mud.store import has_rank
from mud.text import verbatim

LONGEST_PART = 10_000
MOST_MESSAGES = 20


class DebugFeed:
    """A narrator observer that shows each turn's events to the staff who are watching that character."""

    def __init__(self) -> None:
        self.watched: WeakKeyDictionary[Player, str] = WeakKeyDictionary()  # The character that each watches.
        self._shown: dict[str, tuple[Message, ...]] = {}

    def show(self, turn: Narration, event: Event) -> None:
        watched = self.watched.items() if self.watched else ()  # Iterating over a weak mapping is slow, even if empty.
        watchers = [player for player, character in watched if character == turn.character]
        if watchers := [player for player in watchers if _may_watch(player, turn.character)]:
            lines = [verbatim(f"[debug] {_clipped(part)}").styled("notice") for part in self._parts(turn, event)]
            for player in watchers:
                player.tell(*lines)
        if isinstance(event, TurnEnded):
            self._shown.pop(turn.character, None)

    def _parts(self, turn: Narration, event: Event) -> Iterator[str]:
        match event:
            case TurnBegan():
                yield f"{turn.memory.name}: {turn.log.line}"
            case Recalled(found):
                parts = {part.name: getattr(found, part.name) for part in fields(found)}
                recalled = {name: part for name, part in parts.items() if part and name != "window"}
                yield from [f"recalled {name}: {part}" for name, part in recalled.items()] or ["recalled nothing"]
            case LoreUsed(entries):
                yield "lore: " + ", ".join(f"{entry.id} ({entry.reason})" for entry in entries)
            case events.RoundStarted(number, request):
                shown, self._shown[turn.character] = self._shown.get(turn.character, ()), request.messages
                added = [message for message in request.messages if message.content and message not in shown]
                yield f"request {number}: {len(request.messages)} messages, {len(request.tools)} tools"
                if len(added) > MOST_MESSAGES:
                    yield f"{len(added) - MOST_MESSAGES} older messages are not shown"
                    added = [added[0], *added[1 - MOST_MESSAGES :]]
                yield from (f"{message.role}: {message.content}" for message in added)
            case events.Replied(reply):
                yield f"reply ({reply.usage.prompt} tokens in, {reply.usage.completion} out): {reply.text}"
            case events.ToolRan(call, result):
                yield f"call {call.name}({call.arguments}) {'failed' if result.failed else 'gave'}: {result.text}"
            case Withheld(sentence, reason):
                yield f"withheld as {reason}: {sentence}"
            case TurnEnded(_prose, fault) if fault:
                yield f"the turn failed: {fault}"


def _may_watch(player: Player, character: str) -> bool:
    """Checked at each event, because a role can be revoked."""
    return player.session is not None and has_rank(player.role, "builder" if player.character == character else "admin")


def _clipped(part: str) -> str:
    half = LONGEST_PART // 2
    return part if len(part) <= LONGEST_PART else f"{part[:half]}\n[...]\n{part[-half:]}"
