"""What the parser remembers between one player's lines: pronouns, its open question and the last line."""

from dataclasses import dataclass, field

from mud.engine.core.things import Character, Npc, Thing


@dataclass(frozen=True, slots=True)
class WhichQuestion:
    """The parser asked which of several things the line meant."""

    line: str
    choices: tuple[Thing, ...]
    chosen: frozenset[str]  # Answers to earlier questions about the same line.


@dataclass(frozen=True, slots=True)
class CompletionQuestion:
    """The parser asked for the rest of an incomplete command."""

    line: str


@dataclass(frozen=True, slots=True)
class TypoQuestion:
    """The parser asked whether a line was a typo for another."""

    typed: str
    meant: str


@dataclass
class ParserMemory:
    """One player's parser state."""

    pronouns: dict[str, tuple[str, ...]] = field(default_factory=dict)
    question: WhichQuestion | CompletionQuestion | TypoQuestion | None = None
    last_line: str = ""

    def mention(self, things: list[Thing]) -> None:
        """Point pronouns at the things that a command has just named."""
        ids = tuple(thing.id for thing in things)
        self.pronouns["them"] = ids
        if len(things) == 1:
            for pronoun in pronouns_for(things[0]):
                self.pronouns[pronoun] = ids


def pronouns_for(thing: Thing) -> tuple[str, ...]:
    if isinstance(thing, Npc):
        authored = {"he": ("him",), "she": ("her",), "it": ("it",), "they": ()}
        return authored.get(thing.definition.pronoun or "", ("him", "her", "it"))
    return ("him", "her") if isinstance(thing, Character) else ("it",)
