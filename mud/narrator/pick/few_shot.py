"""The pick style's prompts, which teach by example.

Each has an instruction, then quoted inputs with their answers. Under a rule follows the template of the real input.
"""

import re
from functools import cache

from mud.agent.model import Message
from mud.narrator.templates import Templates

_RULE = re.compile(r"^---[ \t]*\n", re.MULTILINE)
_EXAMPLE = re.compile(r"((?:^>.*\n)+)\s*((?:^[^>\n].*\n?)+)", re.MULTILINE)


class FewShotPrompts:
    """Our prompts or the admin's. All before the last message is constant, so a model with a cache reads it once."""

    def __init__(self, templates: Templates) -> None:
        self._templates = templates
        self.opening = cache(self._opening)

    def _opening(self, name: str) -> tuple[Message, ...]:
        taught = _RULE.split(self._templates.source(f"pick/{name}"))[0]
        messages = [Message("system", taught.partition("\n>")[0].strip())]
        for quoted, answer in _EXAMPLE.findall(taught):
            asked = "\n".join(line.removeprefix(">").strip() for line in quoted.splitlines())
            messages += [Message("user", asked), Message("assistant", answer.strip())]
        return tuple(messages)

    def messages(self, name: str, /, **values: object) -> tuple[Message, ...]:
        rendered = self._templates.render(f"pick/{name}", **values)
        return (*self.opening(name), Message("user", _RULE.split(rendered, maxsplit=1)[-1].strip()))
