"""Fits NPCs' personas and example speech to a prompt. An imported card's can run to thousands of tokens.

Those in the conversation share the budget, and each bystander gets a short excerpt.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

from memory.tokens import clip, estimate_tokens
from mud.engine.scene import Person

BYSTANDER_TOKENS = 120
SHORTEST_EXAMPLE = 15  # Tokens.


def within(person: Person, tokens: int) -> Person:
    """The persona, on one line, and the first examples that fit. Examples get a third, and what the persona leaves."""
    wanted = sum(map(estimate_tokens, person.example_speech))
    persona = clip(" ".join(person.persona.split()), tokens - min(wanted, tokens // 3))
    left, examples = tokens - estimate_tokens(persona), []
    for example in person.example_speech:
        if left >= min(SHORTEST_EXAMPLE, estimate_tokens(example)):
            examples.append(clip(example, left))
            left -= estimate_tokens(examples[-1])
    return replace(person, persona=persona, example_speech=tuple(examples))


def cast_within(people: Sequence[Person], speakers: Collection[str], tokens: int) -> tuple[Person, ...]:
    """Share `tokens` among those who may speak, or among everyone if none is named. The rest get a few lines."""
    leading = {person.id for person in people if person.persona and (person.id in speakers or not speakers)}
    share = max(BYSTANDER_TOKENS, tokens // max(len(leading), 1))
    return tuple(
        within(person, share)
        if person.id in leading or person.id in speakers
        else within(replace(person, example_speech=()), BYSTANDER_TOKENS)
        for person in people
    )
