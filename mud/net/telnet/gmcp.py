"""GMCP: status and chat as JSON beside the text, in the shapes that Mudlet's mappers and gauges expect."""

from collections.abc import Iterator, Mapping
from typing import cast

from telnetlib3.mud import gmcp_decode, gmcp_encode
from telnetlib3.telopt import GMCP

from mud.content.values import DIRECTIONS
from mud.engine.rules.character.counters import Gauge
from mud.net.telnet.writer import SocketWriter
from mud.session.output.status import QuestStatus, RoomStatus, StatusPart, ThingStatus, Vitals
from mud.session.output.status_feed import ChatMessage
from mud.session.session import Session

# Each module, and the parts of the status that it needs.
MODULES = {
    "char": ("vitals",),
    "char.items": ("inventory", "things"),
    "char.quests": ("quests",),
    "room": ("room",),
    "comm.channel": (),
}
DEFAULT_MODULES = frozenset({"char", "room", "comm.channel"})  # For a client that never says what it supports.

_MODULE_ALIASES = {"room.info": "room", "comm": "comm.channel"} | dict.fromkeys(
    ("char.vitals", "char.status", "char.counters"), "char"
)
_SHORT_DIRECTIONS = {direction: short for short, direction in DIRECTIONS.items()}
_ATTRIBUTES = {"worn": "w", "wielded": "l", "npc": "m"}


class Gmcp:
    """One client's GMCP state. It is the `StatusListener` for the modules that the client supports."""

    def __init__(self, output: SocketWriter, session: Session) -> None:
        self._output = output
        self._session = session
        self._has_chosen = False
        self._subscribe(DEFAULT_MODULES)

    def receive(self, payload: bytes) -> None:
        try:
            name, body = gmcp_decode(payload)
        except ValueError:
            return
        chosen = self._modules if self._has_chosen else frozenset()
        match name.casefold(), body:
            case "core.ping", _:
                self._send("Core.Ping")
            case "core.supports.set", list():
                self._choose(_modules_in(body))
            case "core.supports.add", list():
                self._choose(chosen | _modules_in(body))
            case "core.supports.remove", list():
                self._choose(self._modules - _modules_in(body))

    def show_status(self, changed: Mapping[str, StatusPart]) -> None:
        for part, status in changed.items():
            for name, body in _messages(part, status):
                # A part holds more than its messages do, and a mapper takes a second Room.Info for a step.
                if self._last.get((part, name)) != body:
                    self._last[part, name] = body
                    self._send(name, body)

    def show_chat(self, chat: ChatMessage) -> None:
        if "comm.channel" in self._modules:
            self._send("Comm.Channel.Text", {"channel": chat.channel, "talker": chat.talker, "text": chat.text})

    def say_goodbye(self) -> None:
        self._send("Core.Goodbye")

    def _choose(self, modules: frozenset[str]) -> None:
        self._has_chosen = True
        self._subscribe(modules)

    def _subscribe(self, modules: frozenset[str]) -> None:
        self._modules = modules
        self._last: dict[tuple[str, str], object] = {}
        self._session.subscribe(
            self, [part for module, parts in MODULES.items() if module in modules for part in parts]
        )

    def _send(self, name: str, body: object = None) -> None:
        self._output.subnegotiate(GMCP, gmcp_encode(name, body))


def _modules_in(entries: list[object]) -> frozenset[str]:
    names = (str(entry).partition(" ")[0].casefold() for entry in entries)  # A version follows the name.
    return frozenset(_MODULE_ALIASES.get(name, name) for name in names).intersection(MODULES)


def _messages(part: str, status: StatusPart) -> Iterator[tuple[str, object]]:
    if isinstance(status, Vitals):
        health = {"hp": status.health, "maxhp": status.most_health}
        yield "Char.Vitals", {**health, "xp": status.experience, "maxxp": status.next_level}
        standard = {"name": status.name, "level": status.level, "gold": status.coins, "target": status.foe}
        own = {"currency": status.currency, "origin": status.origin, "ending": status.ending}
        yield "Char.Status", standard | {key: value for key, value in own.items() if value is not None}
        if status.counters:
            yield "Char.Counters", {gauge.id: _counter(gauge) for gauge in status.counters}
    elif isinstance(status, RoomStatus):
        exits = {_SHORT_DIRECTIONS.get(way.direction, way.direction): way.num for way in status.exits}
        where = {"area": status.area, "environment": "outdoors" if status.outdoors else "indoors"}
        yield "Room.Info", {"num": status.num, "name": status.name, **where, "exits": exits}
    elif part == "quests":
        yield "Char.Quests.List", [_quest(quest) for quest in cast("tuple[QuestStatus, ...]", status)]
    else:
        items = [_item(entry) for entry in cast("tuple[ThingStatus, ...]", status) if entry.kind != "player"]
        yield "Char.Items.List", {"location": "inv" if part == "inventory" else "room", "items": items}


def _counter(gauge: Gauge) -> dict[str, object]:
    return {"name": gauge.name, "value": gauge.value, "min": gauge.least, "max": gauge.most}


def _quest(quest: QuestStatus) -> dict[str, object]:
    return {"name": quest.name, "description": quest.description, "journal": quest.journal, "done": quest.is_done}


def _item(entry: ThingStatus) -> dict[str, object]:
    return {"name": entry.name, "count": entry.count, "attrib": _ATTRIBUTES.get(entry.equipped or entry.kind, "")}
