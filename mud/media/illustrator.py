"""Decides which pictures to generate: each new scene, and whatever a player or the narrator asks for."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

from mud.agent.tools import Tool, ToolError, lookup
from mud.character_memory.memories import Memories
from mud.engine.engine import GameEngine
from mud.engine.player_settings import ON, settings_of
from mud.media.delivery import Delivery, MediaRequest
from mud.media.messages import picture
from mud.media.picture_subjects import PictureSubject, prompt_for, subject_named
from mud.media.portraits import Portraits
from mud.narrator.narration import Narration
from mud.narrator.services import Audience


class Illustrator:
    """Requests pictures for players, and gives the narrator its `show_picture` tool."""

    def __init__(
        self, delivery: Delivery, style: str, engine: GameEngine, memories: Memories, portraits: Portraits
    ) -> None:
        self._portraits = portraits
        self.delivery = delivery
        self._style = style
        self._engine = engine
        self._memories = memories
        self._scenes: dict[str, PictureSubject | None] = {}  # What each player could see after their last command.
        self._requested: dict[str, PictureSubject] = {}
        self._tool = lookup(self.show_picture)

    def promise(self, player: Audience, name: str) -> PictureSubject | None:
        """Draw what a player asks for, to arrive wherever they go. Returns None if nothing of that name is in sight."""
        if subject := subject_named(self._engine.view(player.character), name):
            self._draw(player, subject, is_promised=True)
        return subject

    def end_line(self, player: Audience) -> None:
        """After a command, draw what the narrator asked for, or else the scene if it has changed."""
        character = player.character
        subject = self._requested.pop(character, None)
        scene = subject_named(self._engine.view(character)) if self._is_on(character) else None
        is_new, self._scenes[character] = scene != self._scenes.get(character), scene
        if subject and self._is_in_sight(character, subject):
            self._draw(player, subject)
        elif scene and is_new:
            self._draw(player, scene)
        elif is_new:  # It has gone dark, or they have turned pictures off.
            self.delivery.cancel_unpromised(character)

    def forget(self, character: str) -> None:
        self._scenes.pop(character, None)
        self._requested.pop(character, None)
        self.delivery.forget(character)

    def tools_for(self, character: str) -> Iterable[Tool]:
        """The narrator's picture tool, if a picture could be generated for this player now."""
        view = self._engine.view(character)
        can_work = self._is_on(character) and view.is_lit(view.room)
        return (
            [self._tool]
            if can_work and not self.delivery.generator.why_unavailable(self._memories[character].payer)
            else []
        )

    def show_picture(
        self, turn: Narration, /, name: Annotated[str, "A thing or person in sight; omit for the place"] = ""
    ) -> str:
        """Have a picture drawn, when the player asks for one or at a striking sight. One a turn at most."""
        # The model only chooses. Its own words could carry anything from its prompt to another service.
        if (subject := subject_named(turn.view, name)) is None:
            raise ToolError("Nothing of that name can be pictured here.")
        self._requested[turn.character] = subject
        return f"A picture of {subject.name} will follow your words. Go on with the story."

    def _draw(self, player: Audience, subject: PictureSubject, is_promised: bool = False) -> None:
        message_for = partial(picture, caption=subject.name)
        is_current = partial(self._is_in_sight, player.character, subject)
        payer = self._memories[player.character].payer
        portrait = partial(self._portraits.link_to, subject.portrait)
        prompt = prompt_for(subject, self._style)
        self.delivery.request(
            player, MediaRequest(prompt, payer, message_for, is_current, is_promised=is_promised, supplied=portrait)
        )

    def _is_in_sight(self, character: str, subject: PictureSubject) -> bool:
        return self._engine.view(character).room == subject.room

    def _is_on(self, character: str) -> bool:
        return settings_of(self._engine.state, character).image == ON
