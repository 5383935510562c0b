"""One turn in the pick style: pick and carry out each action of the line, then tell of it."""

from memory import Embedder
from mud.agent.model import Model
from mud.character_memory.character import CharacterMemory
from mud.engine.commands.suggestions import suggestions
from mud.engine.core.outcomes import Handoff
from mud.engine.core.view import View
from mud.engine.rules.companions import companions_of
from mud.engine.scene import scene_of
from mud.narrator.command_checks import has_default_rule
from mud.narrator.narration import Narration
from mud.narrator.pick import acting
from mud.narrator.pick.by_grammar import GrammarModel, GrammarPicker
from mud.narrator.pick.by_menu import MenuPicker
from mud.narrator.pick.choices import AUTHORED, Choice, things_named
from mud.narrator.pick.few_shot import FewShotPrompts
from mud.narrator.pick.picks import Pick, Picker, is_question
from mud.narrator.pick.prose import AMPLE, BRIEF, ProseWriter
from mud.narrator.templates import Templates
from mud.text import Text, _, verbatim

MOST_ACTIONS = 4
PLAIN_ANSWERS = {"refusal": _("You let it be."), "impossible": _("That cannot be done here and now.")}


class PickFlow:
    """The model chooses among the engine's legal actions, and needs no function calling."""

    def __init__(self, model: Model, templates: Templates, embedder: Embedder | None) -> None:
        prompts = FewShotPrompts(templates)
        self._embedded = GrammarPicker(model, prompts) if isinstance(model, GrammarModel) else None
        self._picker: Picker = self._embedded or MenuPicker(model, prompts, embedder)
        self._writer = ProseWriter(model, prompts, BRIEF if self._embedded else AMPLE)

    async def read_ahead(self, view: View, memory: CharacterMemory) -> None:
        """Have the embedded model read this scene's prompts before the player's line arrives."""
        if self._embedded:
            await self._embedded.read_ahead(view, memory)
            await self._writer.read_ahead(self._embedded.model, view)
            await self._embedded.read_ahead(view, memory)  # The prompt read last is the quickest to go on with.

    async def play(self, turn: Narration) -> None:
        done: list[Choice] = []
        pick = await self._first_pick(turn)
        while (choice := pick.choice) and choice.verb != "talk":
            if not pick.sure and not await turn.confirm(_asking_about(choice)):
                return
            if not await acting.carry_out(turn, pick, choice, self._writer):
                return
            done.append(choice)
            if not pick.has_more or len(done) == MOST_ACTIONS:
                break
            pick = await self._picker.pick(turn, done)
        if not done:
            await self._respond(turn, pick)
            if turn.reminders.stuck:
                turn.tell(_hint(turn.view))
        elif done[-1].verb not in acting.TOLD_IN_FULL and self._writer.can_add_to(turn.report, done[-1].verb):
            turn.timer.finish_acting()
            await self._writer.deed(turn, turn.report, [thing for choice in done for thing in choice.things])

    async def retell(self, turn: Narration) -> None:
        if turn.handoff.listener:
            await self._writer.speech(turn, turn.handoff.listener)
        elif not turn.report and is_question(turn.handoff.line):
            await self._writer.answer(turn)
        elif not turn.report:
            await self._writer.no_deed(turn, "idle")
        elif not await self._writer.deed(turn, turn.report, things_named(turn.view, turn.report)):
            turn.tell(verbatim(turn.report))

    async def _first_pick(self, turn: Narration) -> Pick:
        if not _needs_a_pick(turn.view, turn.handoff):
            return Pick()
        pick = await self._picker.pick(turn, [])
        # A verb with a rule of its own gives way only to what the author wrote.
        is_authored = pick.sure and pick.choice is not None and pick.choice.verb in AUTHORED
        return Pick() if has_default_rule(turn.handoff) and not is_authored else pick

    async def _respond(self, turn: Narration, pick: Pick) -> None:
        """To a line that asks for no action."""
        handoff = turn.handoff
        if handoff.instead:
            done = turn.act(handoff.instead)
            is_a_deed = handoff.reason == "narrated" and handoff.command and handoff.command.verb.nature == "act"
            if is_a_deed and not done.refused and self._writer.can_add_to(done.text):
                turn.timer.finish_acting()
                await self._writer.deed(turn, done.text, things_named(turn.view, handoff.line))
        elif listener := handoff.listener or acting.addressed(turn, pick):
            await self._converse(turn, listener)
        elif handoff.reason == "scenery":
            await acting.describe_scenery(turn, self._writer)
        elif pick.kind == "question":
            if not turn.reminders.stuck and not await self._writer.answer(turn):
                turn.tell(_("You cannot tell."))
        elif pick.kind == "cheat":
            turn.tell(_("Saying it does not make it so."))  # A model that is asked to word this tends to play along.
        elif pick.kind == "impossible" and handoff.fallback:
            turn.tell(*handoff.fallback)
        elif not await self._writer.no_deed(turn, pick.kind) and pick.kind in PLAIN_ANSWERS:
            turn.tell(PLAIN_ANSWERS[pick.kind])

    async def _converse(self, turn: Narration, npc: str) -> None:
        if not acting.accost(turn, npc):
            return
        has_spoken = bool(await self._writer.speech(turn, npc))
        if not has_spoken or turn.handoff.is_greeting:
            acting.tell_topics(turn, npc, has_spoken)
        # Each voice is a request of its own, so only a companion whom the line names joins in.
        named = (each for each in companions_of(turn.view) if each.id != npc and each.id in turn.log.listeners)
        if companion := next(named, None):
            turn.tell(_("{Who} has been listening.", who=companion.the))
            await self._writer.speech(turn, companion.id)


def _needs_a_pick(view: View, handoff: Handoff) -> bool:
    """Not a bare name, a greeting, a look at the scenery, or a question that a command answers."""
    if handoff.reason == "scenery":
        return not acting.scenery_in(view, handoff.line)
    if handoff.reason == "speech":
        return not handoff.is_greeting
    return not handoff.command or (handoff.reason == "narrated" and handoff.command.verb.nature != "look")


def _hint(view: View) -> Text:
    """The author's own nudge, or else some safe commands. The line is left out, so as not to offer what just failed."""
    hint = next((quest.hint for quest in scene_of(view).quests if quest.hint), "")
    return _("({meant})", meant=verbatim(hint)) if hint else suggestions(view, "")


def _asking_about(choice: Choice) -> Text:
    if choice.verb == "mark":
        return _("Do you mean to leave that as a lasting mark here?")
    return _("Do you mean to {action}?", action=choice.means)
