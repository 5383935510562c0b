"""A character's quests and facts."""

from mud.content.definitions import Quest
from mud.content.rules import FactChange
from mud.engine.core.keys import FACT, QUEST
from mud.engine.core.turn import Turn
from mud.engine.core.view import View
from mud.engine.rules.character.progression import add_experience
from mud.text import _


def quest_stage(view: View, quest: str) -> str:
    return view.consult(QUEST, view.actor.id, quest) or "new"


def quests_at(view: View, stage: str) -> list[Quest]:
    stages = view.state.details(QUEST, view.actor.id)
    return [_filled(view, name) for name in sorted(stages) if stages[name] == stage and name in view.world.quests]


def _filled(view: View, name: str) -> Quest:
    quest = view.world.quests[name]
    if "{" not in quest.name and "{" not in quest.description:
        return quest
    return quest.model_copy(update={"name": view.filled(quest.name), "description": view.filled(quest.description)})


def set_quest(turn: Turn, name: str, stage: str) -> None:
    before, quest = quest_stage(turn, name), _filled(turn, name)
    # Meeting the quest's giver again must not reopen it; only `new` does that.
    if before == stage or (before, stage) == ("done", "active"):
        return
    turn.set(QUEST, turn.actor.id, None if stage == "new" else stage, name)
    if stage == "active":
        turn.report("quest_start", _("New quest: {words}.").styled("quest"), words=quest.name)
    elif stage == "done":
        finished = _("Quest complete: {words}.").styled("quest")
        turn.report("quest_done", finished, _("{Actor} has completed the quest {words}."), words=quest.name)
        add_experience(turn, turn.actor.id, quest.xp)


def facts_of(view: View) -> dict[str, str]:
    """The actor's facts. Unchanged presets come from the world's files, so old saves gain new ones."""
    changed = {name: fact[0] for name, fact in sorted(view.state.details(FACT, view.actor.id).items())}
    return {name: view.filled(text) for name, text in (view.world.settings.facts | changed).items() if text}


def change_fact(turn: Turn, change: FactChange) -> None:
    text = "" if change.op == "delete" else turn.filled(change.text)
    turn.set(FACT, turn.actor.id, (text, change.source, change.type), change.id)
