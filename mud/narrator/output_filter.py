"""The last check on a model's sentences before a player sees them: moderation, truth and length.

An untrue sentence is held with all that follows it, and checked again once the round's calls have run. If it is still
untrue, it is neither shown nor remembered.
"""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from mud.agent.model import Request
from mud.agent.moderation import Moderator
from mud.narrator.events import Withheld
from mud.text import Text, verbatim

MOST_SENTENCES = 60
_REFERS_BACK = re.compile(r"\W*(?:it|its|they|their|inside|within|beyond|now)\b", re.IGNORECASE)
# As things are listed in the prompt. A model that made no call may write out the state that it imagines.
_SCENE_ENTRY = re.compile(r"- [^\W\d][\w' -]{0,40}: ")
_HEADING = re.compile(r"^#+ (\w+)", re.MULTILINE)


@dataclass
class OutputFilter:
    """Shows or withholds each sentence of a turn.

    A model may write its prose before its calls have run, so a sentence that is untrue now is held, and checked again
    at the end of the round.
    """

    is_true: Callable[[str, str], bool]  # Of a sentence, and the prose before it.
    moderator: Moderator
    tell: Callable[[Text], None]
    observe: Callable[[Withheld], None]
    is_muted: bool = False
    shown: list[str] = field(default_factory=list)
    withheld: list[Withheld] = field(default_factory=list)
    begun: asyncio.Event = field(default_factory=asyncio.Event)  # This round has prose.
    _held: list[str] = field(default_factory=list)
    _headings: frozenset[str] = frozenset()

    @property
    def prose(self) -> str:
        """All that has been shown."""
        return " ".join(self.shown)

    def begin_round(self, request: Request) -> None:
        """Note the prompt's headings, to recognise a reply that copies it out."""
        self._headings = frozenset(_HEADING.findall(request.messages[-1].content)) | self._headings

    async def feed(self, sentence: str) -> None:
        """Show, hold or withhold one sentence from the prose filter."""
        sentence = sentence.strip()
        if self.is_muted or len(self.shown) + len(self._held) >= MOST_SENTENCES:
            pass
        elif heading := _HEADING.match(sentence):
            self.is_muted = heading[1] in self._headings  # It is copying out its prompt.
            self._withhold(Withheld(sentence, "not prose"))
        elif _SCENE_ENTRY.match(sentence):
            self._withhold(Withheld(sentence, "not prose"))
        elif not await self.moderator.allows(sentence):
            self.is_muted = True
            self._withhold(Withheld(sentence, "moderated"))
        elif self._held or not self.is_true(sentence, self.prose):
            self._held.append(sentence)  # What follows a held sentence waits too, to keep its place.
        else:
            self._show(sentence)
        self.begun.set()

    def end_round(self) -> None:
        """Check the held sentences again, now that the round's calls have run."""
        self.begun.clear()
        held, self._held = self._held, []
        before, follows_a_lie = self.prose, False
        for sentence in held:
            leans_on_a_lie = follows_a_lie and bool(_REFERS_BACK.match(sentence))
            follows_a_lie = leans_on_a_lie or not self.is_true(sentence, before)
            if follows_a_lie:
                self._withhold(Withheld(sentence, "untrue"))
            else:
                self._show(sentence)
            before += f" {sentence}"

    def _show(self, sentence: str) -> None:
        self.shown.append(sentence)
        self.tell(verbatim(sentence).styled("prose"))

    def _withhold(self, withheld: Withheld) -> None:
        self.withheld.append(withheld)
        self.observe(withheld)
