"""Prompts that teach by example.

Each has an instruction, then quoted inputs with their answers. Under a rule may follow the template of the real input.
"""

import re
from dataclasses import dataclass

from mud.agent.model import Message

RULE = re.compile(r"^---[ \t]*\n", re.MULTILINE)
_EXAMPLE = re.compile(r"((?:^>.*\n)+)\s*((?:^[^>\n].*\n?)+)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Lesson:
    """The opening is the same for every request, so a model that caches it reads only the last message."""

    opening: tuple[Message, ...]

    @classmethod
    def parse(cls, markdown: str) -> "Lesson":
        taught = RULE.split(markdown)[0]
        messages = [Message("system", taught.partition("\n>")[0].strip())]
        for quoted, answer in _EXAMPLE.findall(taught):
            asked = "\n".join(line.removeprefix(">").strip() for line in quoted.splitlines())
            messages += [Message("user", asked), Message("assistant", answer.strip())]
        return cls(tuple(messages))

    def asking(self, words: str) -> tuple[Message, ...]:
        return (*self.opening, Message("user", words))
