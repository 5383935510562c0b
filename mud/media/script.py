"""What is read aloud: the author's words and the narrator's, but not the game's messages or anything a player wrote."""

from collections.abc import Iterable, Sequence

from mud.agent.prose import split_sentences
from mud.engine.core.outcomes import Outcome
from mud.text import verbatim

LONGEST_SCRIPT = 2000
_STORY_STYLES = ("", "room", "speech")
_AS_WRITTEN = verbatim("").template


def authors_words(character: str, outcomes: Iterable[Outcome]) -> list[str]:
    lines = (line for outcome in outcomes for line in outcome.told.get(character, ()))
    return [str(line) for line in lines if line.template == _AS_WRITTEN and line.style in _STORY_STYLES]


def script_of(passages: Sequence[str]) -> str:
    """A line for each passage, up to the last whole sentence that fits."""
    lines: list[str] = []
    room_left = LONGEST_SCRIPT
    for passage in passages:
        line = " ".join(passage.split())
        if len(line) > room_left:
            sentences = split_sentences(line[: max(room_left, 0)])
            lines.append("".join(sentences[:-1] or ([] if lines else sentences)).strip())
            break
        lines.append(line)
        room_left -= len(line) + 1
    return "\n".join(line for line in lines if any(map(str.isalnum, line)))[:LONGEST_SCRIPT]
