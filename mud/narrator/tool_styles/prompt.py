"""Builds a turn's messages, ordered from stable to changing so that a server can cache their start."""

from dataclasses import replace

from memory import token_budget
from mud.agent.model import Message
from mud.agent.prose import split_sentences
from mud.character_memory.prompt_context import MemoryContext
from mud.engine.core.view import View
from mud.engine.core.world_index import ANYWHERE
from mud.engine.rules.conditions import all_hold
from mud.engine.scene import scene_of, undertakings_of
from mud.engine.words import SMALL_WORDS, words_of
from mud.narrator.narration import Narration
from mud.narrator.personas import cast_within

MOST_LISTED = 40
MOST_PERSONA_TOKENS = 6000


def ready_actions(view: View) -> dict[str, str]:
    """The `means` of each interaction whose conditions hold, by id. The others could give a secret away."""
    names = (name for room in (view.room, ANYWHERE) for name in view.layout.interactions_in.get(room, ()))
    found = ((name, view.world.interactions[name]) for name in names)
    return {
        name: view.filled(each.means) or ", ".join(each.commands[:1])
        for name, each in found
        if not each.secret and all_hold(view, each.when)
    }


def prompt_tokens(turn: Narration) -> int:
    """The most tokens that the whole prompt may have."""
    return token_budget(turn.services.model.context_tokens, turn.services.model.max_output_tokens)


def describe_scene(turn: Narration) -> str:
    """The scene for a prompt. Only things that the line names are described in full, to save tokens."""
    view = turn.view
    scene = scene_of(view)
    typed = set(words_of(turn.handoff.line)) - SMALL_WORDS
    named = [seen for seen in (*scene.things, *scene.details, *scene.people, *scene.carried) if typed & seen.words]
    speakers = turn.log.hearers if turn.log.listeners else ()
    persona_tokens = min(prompt_tokens(turn) // 3, MOST_PERSONA_TOKENS)
    return turn.services.templates.render(
        "scene",
        scene=replace(scene, people=cast_within(scene.people, speakers, persona_tokens)),
        named=list({seen.name: seen for seen in named}.values())[:MOST_LISTED],
        listeners=turn.log.listeners,
        actions=ready_actions(view),
        most=MOST_LISTED,
    )


def build_messages(turn: Narration, task: str, rules: str, scene: str, recalled: MemoryContext) -> list[Message]:
    """The whole prompt. It has one system message, since many chat templates allow no second."""
    # The author's facts seldom change, unless there are so many that each line gets its own choice of them.
    authored = turn.memory.world_facts()
    standing = authored if set(authored) <= set(recalled.facts) else []
    summary = turn.services.templates.render("summary", facts=standing, summary=recalled.summary)
    rest = replace(recalled, facts=[fact for fact in recalled.facts if fact not in standing])
    system = Message("system", f"{rules}\n\n{summary}".strip())
    return [system, *recalled.window, _closing_message(turn, task, scene, rest)]


def _closing_message(turn: Narration, name: str, scene: str, recalled: MemoryContext) -> Message:
    view, render = turn.view, turn.services.templates.render
    names = {npc.id: npc.name for npc in view.npcs_in(view.room)}
    known = " ".join((*recalled.facts, *recalled.claims))
    profile = [sentence for sentence in split_sentences(recalled.profile) if sentence.strip() not in known]
    closing = render(
        name,
        scene=scene,
        memory=render("memory", recalled=recalled, names=names, profile=profile),
        handoff=turn.handoff,
        listener=names.get(turn.handoff.listener or ""),
        joining=[names[npc] for npc in turn.log.hearers if npc in names and npc != turn.handoff.listener],
        report=turn.report,
        reminders=turn.reminders,
        hints=[quest.hint or quest.description for quest in undertakings_of(view)] if turn.reminders.stuck else [],
    )
    return Message("user", closing)
