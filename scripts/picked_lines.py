"""What the game makes of a labelled line, short of carrying it out: with the embedded model, and with the baseline."""

import dbm.dumb
import json
import sys
from collections.abc import AsyncIterator, MutableMapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from labelled_lines import PLAYER, Labelled

from memory import Embedder
from memory.embedders.local import LocalEmbedder
from mud.agent.local.model import LocalModel
from mud.agent.local.settings import LocalSettings
from mud.agent.model import Message
from mud.engine.core.grammar import Command
from mud.engine.core.things import Thing
from mud.engine.core.view import View
from mud.engine.parser.interactions import INTERACT, instead_of
from mud.engine.parser.matcher import Matcher
from mud.engine.parser.parse import parse
from mud.narrator.pick.by_odds import OddsPicker
from mud.narrator.pick.choices import NOTHING, Choice, choices_for
from mud.narrator.pick.judging import Judge
from mud.narrator.pick.lessons import CACHED, Lessons
from mud.narrator.pick.picks import Pick, question_for
from mud.narrator.pick.settling import needs_a_pick, settled
from mud.narrator.templates import Templates


@dataclass
class KeptScores:
    """A model whose answers are kept, so that a run can be resumed, or repeated with other weights."""

    model: LocalModel
    name: str
    kept: MutableMapping[str | bytes, bytes]

    def keep_cached(self, opening: Sequence[Message]) -> None:
        self.model.keep_cached(opening)

    async def weigh(self, messages: Sequence[Message], answers: Sequence[str]) -> list[float]:
        key = sha256(repr((self.name, messages, answers)).encode()).hexdigest()
        if key not in self.kept:
            self.model.start()
            await self.model.settled()
            self.kept[key] = json.dumps(await self.model.weigh(messages, answers)).encode()
        return list(json.loads(self.kept[key]))


@asynccontextmanager
async def open_models(name: str, scores: Path | None) -> AsyncIterator[tuple[Judge, Embedder]]:
    async with AsyncExitStack() as parts:
        kept = parts.enter_context(dbm.dumb.open(scores)) if scores else {}  # noqa: SIM115
        model = LocalModel(
            LocalSettings.model_validate({"local_model": name}), lambda news: print(news, file=sys.stderr)
        )
        embedder = LocalEmbedder()
        parts.push_async_callback(model.close)
        parts.push_async_callback(embedder.close)
        scorer = KeptScores(model, name, kept)
        lessons = Lessons(Templates())
        for lesson in CACHED:
            scorer.keep_cached(lessons[lesson].opening)
        await embedder.embed(["ready"])
        yield Judge(scorer, lessons), embedder


async def picked(labelled: Labelled, picker: OddsPicker | None, embedder: Embedder | None) -> Pick:
    """With no picker, the choice that is nearest by embedding."""
    engine = labelled.engine()
    handoff = engine.play(PLAYER, labelled.line).handoff
    if handoff is None:
        return Pick(_as_typed(labelled.engine().view(PLAYER), labelled.line))
    view, pick = engine.view(PLAYER), Pick()
    if needs_a_pick(view, handoff):
        question = await question_for(view, handoff, embedder)
        nearest = max(question.found, key=lambda clues: clues.nearness).choice
        pick = settled(view, handoff, await picker.pick(question) if picker else Pick(nearest))
    if pick.choice is NOTHING and handoff.instead:
        return Pick(_as_typed(view, handoff.instead))
    if pick.choice is NOTHING and handoff.listener:
        return Pick(next(choice for choice in choices_for(view, handoff) if choice.verb == "talk"))
    return pick


def _as_typed(view: View, line: str) -> Choice:
    matcher = Matcher(view, view.context.grammar)
    command = parse(matcher, line).match
    if not isinstance(command, Command):
        return NOTHING
    command = instead_of(matcher, command) or command
    if command.verb is INTERACT:
        return Choice("interact", line, str(command.arguments["name"]))
    if command.verb.narrated == "always":  # A gesture or a question: it has no rule, and changes nothing.
        return NOTHING
    given = [each for value in command.arguments.values() for each in (value if isinstance(value, list) else [value])]
    words = " ".join([line, *(each for each in given if isinstance(each, str))])
    return Choice(command.verb.name, line, words, tuple(each for each in given if isinstance(each, Thing)))
