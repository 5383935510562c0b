"""What the words of a line, and an embedder, say for each choice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from memory import Embedder, EmbedderError
from mud.engine.core.things import Item, Thing
from mud.narrator.pick.choices import AUTHORED, Choice
from mud.narrator.pick.wording import VERB_WORDS, stems_of

MOST_CONSIDERED = 64
# Cosines bunch up, each model's in its own range, so they are counted in their spread within the scene.
LEAST_SPREAD = 0.01


@dataclass(frozen=True, slots=True)
class Clues:
    choice: Choice
    named: int  # How many of its things the line names,
    unnamed: int  # and how many it does not.
    unused: int  # Things that the line names and that it has no part for.
    shared: int  # Other words that the line and the choice have in common.
    has_verb: bool  # The line has a word for its verb.
    has_tool: bool  # The line names something portable that it uses.
    nearness: float = 0  # In meaning, against the scene's other choices; 0 with no embedder.

    @property
    def fit(self) -> float:
        return self.named + self.shared + self.has_verb - self.unnamed / 2 + self.nearness


async def clues_for(
    line: str, choices: Sequence[Choice], named: Sequence[Thing], embedder: Embedder | None
) -> list[Clues]:
    """For the likeliest of the choices. An embedder that is not ready is done without."""
    typed = stems_of(line)
    found = [_by_words(choice, typed, named) for choice in choices]
    found = sorted(found, key=lambda clues: (clues.choice.verb not in (*AUTHORED, "mark", "go"), -clues.fit))
    del found[MOST_CONSIDERED:]
    if embedder and embedder.state == "ready" and found:
        with suppress(EmbedderError):
            vectors = await embedder.embed([line, *(_described(clues.choice) for clues in found)], as_query=True)
            cosines = vectors[1:] @ vectors[0]
            nearness = (cosines - cosines.mean()) / max(float(cosines.std()), LEAST_SPREAD)
            return [replace(clues, nearness=float(near)) for clues, near in zip(found, nearness, strict=True)]
    return found


def _by_words(choice: Choice, typed: frozenset[str], named: Sequence[Thing]) -> Clues:
    its_words = stems_of(" ".join((choice.means, *choice.hints)))
    ids = {thing.id for thing in choice.things}
    if choice.things:
        used = [thing for thing in named if thing.id in ids]
    else:  # It has only words to say what it is about.
        used = [thing for thing in named if _stems(thing) & its_words]
    verb_words = stems_of(VERB_WORDS.get(choice.verb, ""))
    return Clues(
        choice,
        named=len(used),
        unnamed=len(ids - {thing.id for thing in used}),
        unused=len(named) - len(used),
        shared=len(typed & its_words.difference(verb_words, *map(_stems, (*choice.things, *used)))),
        has_verb=bool(typed & verb_words),
        has_tool=any(isinstance(thing, Item) and not thing.definition.fixed for thing in used),
    )


def _stems(thing: Thing) -> frozenset[str]:
    return stems_of(" ".join(thing.names.words))


def _described(choice: Choice) -> str:
    return f"{choice.means}: {choice.hints[0]}" if choice.verb in ("obstacle", "go") else choice.means
