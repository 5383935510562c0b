"""What the words of a line, and an embedder, say for each choice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from memory import Embedder, EmbedderError
from mud.engine.things import Thing
from mud.narrator.pick.choices import AUTHORED, Choice
from mud.narrator.pick.wording import stems_of

MOST_EMBEDDED = 64
# Cosines bunch up, each model's in its own range, so they are counted in their spread within the scene.
LEAST_SPREAD = 0.01


@dataclass(frozen=True, slots=True)
class Clues:
    choice: Choice
    named: int  # How many of its things the line names,
    unnamed: int  # and how many it does not.
    shared: int  # Other words that the line and the choice have in common.
    nearness: float = 0  # In meaning, against the scene's other choices; 0 with no embedder.

    @property
    def fit(self) -> float:
        return self.named + self.shared - self.unnamed / 2 + self.nearness


async def clues_for(
    line: str, choices: Sequence[Choice], named: Sequence[Thing], embedder: Embedder | None
) -> list[Clues]:
    """For the likeliest of the choices. An embedder that is not ready is done without."""
    typed, ids = stems_of(line), {thing.id for thing in named}
    found = [_by_words(choice, typed, ids) for choice in choices]
    found = sorted(found, key=lambda clues: (clues.choice.verb not in AUTHORED, -clues.fit))[:MOST_EMBEDDED]
    if embedder and embedder.state == "ready" and found:
        with suppress(EmbedderError):
            vectors = await embedder.embed([line, *(_described(clues.choice) for clues in found)], as_query=True)
            cosines = vectors[1:] @ vectors[0]
            nearness = (cosines - cosines.mean()) / max(float(cosines.std()), LEAST_SPREAD)
            return [replace(clues, nearness=float(near)) for clues, near in zip(found, nearness, strict=True)]
    return found


def _by_words(choice: Choice, typed: frozenset[str], ids: set[str]) -> Clues:
    named = sum(thing.id in ids for thing in choice.things)
    names = stems_of(" ".join(word for thing in choice.things for word in thing.names.words))
    shared = typed & stems_of(" ".join((choice.means, *choice.hints))) - names
    return Clues(choice, named, len(choice.things) - named, len(shared))


def _described(choice: Choice) -> str:
    return f"{choice.means}: {choice.hints[0]}" if choice.verb in ("obstacle", "go") else choice.means
