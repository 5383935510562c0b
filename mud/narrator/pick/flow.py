"""One turn in the pick style: pick, act, then tell of it."""

from memory import Embedder
from mud.agent.completion import complete
from mud.agent.model import Fault, Model, ModelError
from mud.engine.commands.suggestions import suggestions
from mud.narrator.narration import Narration
from mud.narrator.pick import acting, wording
from mud.narrator.pick.by_menu import menu_for, read_answer
from mud.narrator.pick.by_odds import OddsPicker
from mud.narrator.pick.choices import Choice
from mud.narrator.pick.judging import Judge, Scorer
from mud.narrator.pick.lessons import CACHED, Lessons
from mud.narrator.pick.picks import Pick, question_for
from mud.narrator.pick.settling import needs_a_pick, settled, typed_verb
from mud.narrator.pick.telling import AMPLE, BRIEF, IMPOSSIBLE, UNCHANGED, Teller
from mud.narrator.templates import Templates
from mud.text import Text, _

MENU_TRIES = 2


class PickFlow:
    def __init__(self, model: Model, templates: Templates, embedder: Embedder | None) -> None:
        lessons = Lessons(templates)
        self._model = model
        self._embedder = embedder
        self._by_odds: OddsPicker | None = None
        if isinstance(model, Scorer):
            self._by_odds = OddsPicker(Judge(model, lessons))
            for name in CACHED:
                model.keep_cached(lessons[name].opening)
        self._teller = Teller(model, lessons, BRIEF if self._by_odds else AMPLE)

    async def play(self, turn: Narration) -> None:
        pick = await self._pick(turn) if needs_a_pick(turn.view, turn.handoff) else Pick()
        pick = settled(turn.view, turn.handoff, pick)
        if not pick.sure and not await turn.confirm(_asking_about(pick.choice)):
            return
        if pick.choice.verb == "none":
            await self._respond(turn, pick.kind)
        elif pick.choice.verb == "talk":
            await self._converse(turn, pick.choice.things[0].id)
        elif await acting.carry_out(turn, pick, self._teller) and pick.choice.verb not in acting.TOLD_IN_FULL:
            await self._teller.deed(turn, turn.report)

    async def retell(self, turn: Narration) -> None:
        if turn.handoff.listener:
            await self._teller.speech(turn, turn.handoff.listener)
        elif not turn.report and wording.is_question(turn.handoff.line):
            await self._teller.answer(turn)
        else:
            await self._teller.deed(turn, turn.report or UNCHANGED)

    async def _pick(self, turn: Narration) -> Pick:
        question = await question_for(turn.view, turn.handoff, self._embedder)
        if self._by_odds:
            return await self._by_odds.pick(question)
        menu = menu_for(question)
        request = turn.request(self._teller.prompt(turn, "menu", menu=menu), temperature=0)
        for _attempt in range(MENU_TRIES):
            if pick := read_answer((await complete(self._model, request)).text, menu, question.line):
                return pick
        raise ModelError(Fault.BAD_REPLY, "the model did not answer with a number from the menu")

    async def _respond(self, turn: Narration, kind: str) -> None:
        """To a line that asks for none of the listed actions."""
        handoff = turn.handoff
        if handoff.instead:
            done, verb = turn.act(handoff.instead), typed_verb(turn.view, handoff.line)
            if handoff.reason == "narrated" and verb and verb.nature == "act" and not done.refused:
                await self._teller.deed(turn, done.text)
        elif handoff.listener:
            await self._converse(turn, handoff.listener)
        elif handoff.reason == "scenery":
            await acting.describe_scenery(turn, self._teller)
        elif kind == "question":
            if not await self._teller.answer(turn):
                turn.fall_back()
        elif kind == "cheat":
            # A model that is asked to word this tends to play along.
            turn.tell(_("Saying it does not make it so."), suggestions(turn.view, handoff.line))
        elif kind == "refusal":
            turn.tell(_("You let it be."))
        elif kind == "action" and handoff.fallback:
            turn.fall_back()
        else:
            await self._teller.deed(turn, IMPOSSIBLE if kind == "magic" else UNCHANGED)
            if kind == "action":
                turn.tell(suggestions(turn.view, handoff.line))

    async def _converse(self, turn: Narration, npc: str) -> None:
        if not acting.accost(turn, npc):
            return
        has_spoken = bool(await self._teller.speech(turn, npc))
        if not has_spoken or not turn.report:
            acting.tell_topics(turn, npc, has_spoken)


def _asking_about(choice: Choice) -> Text:
    if choice.verb == "mark":
        return _("Do you mean to leave that as a lasting mark here?")
    return _("Do you mean to {action}?", action=choice.means)
