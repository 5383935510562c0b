"""Runs the `json` style's commands. Each names an effect, and is matched to a legal action that has it.

The types, with their `targetId` and `value`:

- `UnlockState`: a door, container or flag; `true`, or `false` to lock or unset it.
- `Task`: a quest; `active` or `done`.
- `SetActive`: an item or NPC; `true` to show it, or `false` to hide it.
- `Narration`: a topic, or a thing to read or examine.
- `Action`: a command, or an interaction's id.
- `Obstacle`: an obstacle; the stat.
- `Mark`: no target; the mark's text.
"""

import json
from collections.abc import Iterable, Iterator

from mud.agent.model import ToolCall
from mud.agent.styles import JsonCommand
from mud.agent.tools import ToolError, tool
from mud.content.rules import Effect
from mud.engine.core.keys import definition_of
from mud.engine.core.things import Door, Npc
from mud.engine.core.view import View
from mud.engine.improvisation import open_obstacles
from mud.engine.options import Option, options
from mud.engine.rules.conditions import all_hold
from mud.engine.rules.scripting.dialogue import topic_in
from mud.engine.rules.scripting.triggers import is_ready
from mud.narrator.narration import Narration
from mud.narrator.tool_styles import tools

TYPES = ("UnlockState", "Task", "SetActive", "Narration", "Action", "Obstacle", "Mark")
_OFF = frozenset({"false", "0", "off", "no", "inactive", "hide", "hidden", "lock", "locked"})
_STAGES = {"active": "active", "start": "active", "started": "active", "done": "done"}
_STAGES |= dict.fromkeys(("complete", "completed", "finish", "finished"), "done")
_NO_WAY = "Nothing that the player can do here and now has that effect."


def to_call(command: JsonCommand) -> ToolCall:
    """Turn a command into a call. It is matched only when it runs, as an earlier command may make it legal."""
    kind = next((known for known in TYPES if known.casefold() == command.type.replace("_", "").casefold()), None)
    if kind is None:
        raise ToolError(f"The types are {', '.join(TYPES)}.")
    value = "" if command.value is None else str(command.value)
    return ToolCall("bring_about", json.dumps({"kind": kind, "target": command.target_id.strip(), "value": value}))


@tool
async def bring_about(turn: Narration, /, kind: str, target: str, value: str) -> str:
    """Run one of the answer's commands."""
    view, setting = turn.view, value.strip().casefold()
    if kind == "Narration" and not target:
        return "Done."
    if kind == "Mark":
        return await tools.leave_mark(turn, text=value or target)
    if kind != "Action" and target in open_obstacles(view):
        return tools.attempt_obstacle(
            turn, target, next((stat for stat in view.world.settings.stats if stat == setting), "wits")
        )
    if kind == "Action":
        return await tools.mud_action(turn, command=target or value)
    for option in options(view):
        if option.ready and "{text}" not in option.command and _brings_about(view, option, kind, target, setting):
            return await tools.mud_action(turn, command=option.command)
    raise ToolError(_NO_WAY)


def _brings_about(view: View, option: Option, kind: str, target: str, setting: str) -> bool:
    if option.verb == "interact" and option.command == target:
        return True
    is_on = setting not in _OFF
    is_its_object = any(target in (definition_of(thing.id), thing.name) for thing in option.things[:1])
    if kind == "Narration":
        return target in option.phrasings if option.verb == "ask" else is_its_object and _is_passage(option)
    if kind == "UnlockState" and is_its_object and option.verb in ("unlock", "lock", "open"):
        return _works_the_lock(view, option, is_on)
    return any(_is_meant(effect, kind, target, setting) for effect in _flattened(view, _effects_of(view, option)))


def _is_passage(option: Option) -> bool:
    has_text = bool(getattr(getattr(option.things[0], "definition", None), "text", ""))
    return option.verb == ("read" if has_text else "examine")


def _works_the_lock(view: View, option: Option, is_on: bool) -> bool:
    if option.verb == "open":
        (thing,) = option.things
        return is_on and isinstance(thing, Door) and view.opening(thing) == "closed"
    return option.verb == ("unlock" if is_on else "lock")


def _is_meant(effect: Effect, kind: str, target: str, setting: str) -> bool:
    is_on = setting not in _OFF
    if kind == "Task":
        quest = effect.quest
        return bool(quest and quest.id == target and _STAGES.get(setting, quest.stage) == quest.stage)
    if kind == "SetActive":
        return target == (effect.show if is_on else effect.hide)
    if kind == "UnlockState" and effect.door:
        return effect.door.id == target and (effect.door.state != "locked") == is_on
    flags = (effect.set_, effect.set_state) if is_on else (effect.unset, effect.unset_state)
    return kind == "UnlockState" and target in flags


def _effects_of(view: View, option: Option) -> Iterator[Effect]:
    if option.verb == "interact":
        yield from view.world.interactions[option.command].do
    if verb := view.world.verbs.get(option.verb.removeprefix("world:") if option.custom else ""):
        yield from verb.do
    if option.verb == "ask" and isinstance(npc := option.things[0], Npc):
        found = topic_in(view, npc, option.phrasings[0])
        yield from found[1].do if found else ()
    subject = " ".join(definition_of(thing.id) for thing in option.things)
    if option.verb == "go":
        subject = view.here.exits[option.command.removeprefix("go ")].to
    event = {"go": "enter", "eat": "consume", "drink": "consume"}.get(option.verb, option.verb)
    for name, trigger in view.layout.triggers.get((event, subject), {}).items():
        yield from trigger.do if is_ready(view, name, trigger) else ()


def _flattened(view: View, effects: Iterable[Effect]) -> Iterator[Effect]:
    for effect in effects:
        yield effect
        if effect.check:
            yield from _flattened(view, effect.check.success)
        if branch := effect.if_:
            yield from _flattened(view, branch.then if all_hold(view, branch.when) else branch.otherwise)
