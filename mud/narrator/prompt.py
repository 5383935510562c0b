"""Builds a turn's messages, from what never changes to what always does, so that a server can cache their start."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mud.agent.model import Message
from mud.engine.options import options
from mud.engine.scene import scene_of
from mud.engine.view import View
from mud.engine.words import SMALL_WORDS, words_of
from mud.remembering.recollection import Recollection

if TYPE_CHECKING:
    from mud.narrator.narration import Narration

MOST_LISTED = 40


def ready_actions(view: View) -> dict[str, str]:
    """The author's own, by id. The words of one that is not ready may give a secret away."""
    return {option.command: option.means for option in options(view) if option.verb == "interact" and option.ready}


def describe_scene(turn: Narration) -> str:
    """In full only for what the line names. The rest can be looked up, and would be paid for in every turn."""
    view = turn.view
    scene = scene_of(view)
    typed = set(words_of(turn.handoff.line)) - SMALL_WORDS
    named = [seen for seen in (*scene.things, *scene.details, *scene.people, *scene.carried) if typed & seen.words]
    return turn.backstage.templates.render(
        "scene",
        scene=scene,
        named=list({seen.name: seen for seen in named}.values())[:MOST_LISTED],
        listeners=turn.chronicle.heard_by,
        actions=ready_actions(view),
        most=MOST_LISTED,
    )


def closing_message(turn: Narration, name: str, scene: str, recalled: Recollection) -> Message:
    view = turn.view
    return Message(
        "user",
        turn.backstage.templates.render(
            name,
            scene=scene,
            memory=turn.backstage.templates.render(
                "memory", recalled=recalled, names={npc.id: npc.name for npc in view.npcs_in(view.room)}
            ),
            handoff=turn.handoff,
            listener=next((npc.name for npc in view.npcs_in(view.room) if npc.id == turn.handoff.listener), None),
            report=turn.report,
            reminders=turn.reminders,
            hints=[quest.hint or quest.description for quest in scene_of(view).quests] if turn.reminders.stuck else [],
        ),
    )


def assembled(rules: str, summary: str, window: Sequence[Message], closing: Message) -> list[Message]:
    """One system message, since many chat templates allow no second."""
    return [Message("system", f"{rules}\n\n{summary}".strip()), *window, closing]
