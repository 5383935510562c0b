"""A game master's hand, shared by the slash commands and the web console."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from mud.character_memory.memories import Memories
from mud.engine import game_master
from mud.engine.admin import suggestion
from mud.engine.core.keys import LARGEST_AMOUNT, NAME, WORLD, is_character
from mud.engine.core.outcomes import Outcome, Refusal
from mud.engine.core.turn import Turn
from mud.engine.engine import GameEngine
from mud.engine.game_master import Intervention
from mud.engine.lifecycle.absence import keep_for_return
from mud.engine.rules.scripting.triggers import react
from mud.narrator.narrator import Narrator
from mud.session.auth.authenticator import Authenticator
from mud.session.auth.identity import normalize_name
from mud.session.errors import TRY_LATER, Denied
from mud.session.player import Player
from mud.session.terminal.text import plain
from mud.store import GameStore, name_key
from mud.text import Text, _

LONGEST_SPEECH = 1000


@dataclass(frozen=True, slots=True)
class Admin:
    """The account that acts, which the caller has found to be an admin's."""

    name: str
    character: str


@dataclass(frozen=True)
class GameMaster:
    """Runs each change as a turn, and notes it in the audit log. A method returns the answer, or raises `Denied`.

    `who` is a player's name, online or not, or `me`. For flags, counters and the sheet it may also be `world`.
    """

    engine: GameEngine
    store: GameStore
    auth: Authenticator
    memories: Memories
    narrator: Narrator | None
    players: Mapping[str, Player]
    publish: Callable[..., None]

    def names(self) -> list[str]:
        """The name of every character."""
        state = self.engine.state
        return sorted({name for each in state.subjects() if is_character(each) and (name := state.get(NAME, each))})

    async def sheet(self, by: Admin, who: str) -> tuple[Text, list[tuple[Text, list[Text]]]]:
        """A title that says whether the player is online, and their state by heading."""
        subject = await self._subject(by, who, may_be_world=True)
        name, player = self.engine.name_of(subject), self.players.get(subject)
        rows = game_master.sheet_of(self.engine.view(subject))
        if subject == WORLD:
            return _("The world"), rows
        presence = _("offline") if player is None else _("online") if player.session else _("link lost")
        if subject != by.character:
            await self.store.audit.note(by.name, "stat", name)
        return _("{name} ({note})", name=name, note=presence), rows

    async def flag(self, by: Admin, who: str, name: str, is_on: bool) -> Text:
        change = partial(game_master.set_flag, typed=_one_line(name), is_on=is_on)
        return await self._run(by, "flag", await self._subject(by, who, may_be_world=True), change)

    async def counter(self, by: Admin, who: str, name: str, value: str) -> Text:
        """`value` is 5 or =-5 to set it, and +5 or -5 to change it."""
        written = re.fullmatch(r"(=?)([+-]?)(\d{1,9})", normalize_name(value).replace(" ", "").replace("−", "-"))
        if written is None:
            raise Denied(_("Write 5 or =-5 to set a counter, and +5 or -5 to change it."))
        number, is_added = int(written[2] + written[3]), bool(written[2]) and not written[1]
        change = partial(game_master.set_counter, typed=_one_line(name), number=number, is_added=is_added)
        return await self._run(by, "counter", await self._subject(by, who, may_be_world=True), change)

    async def teleport(self, by: Admin, who: str, place: str) -> Text:
        subject, place = await self._subject(by, who), _one_line(place)
        if place.casefold() in ("", "here", "me"):
            place = self.engine.view(await self._subject(by, "me")).room
        return await self._run(by, "teleport", subject, partial(game_master.move_player, place=place))

    async def give(self, by: Admin, who: str, what: str, count: str = "") -> Text:
        change = partial(game_master.give, words=_one_line(what), count=_count(count), giver=by.character)
        return await self._run(by, "give", await self._subject(by, who), change)

    async def take(self, by: Admin, who: str, what: str, count: str = "") -> Text:
        change = partial(game_master.take, words=_one_line(what), count=_count(count))
        return await self._run(by, "take", await self._subject(by, who), change)

    async def speak(self, by: Admin, npc: str, words: str, *, is_emote: bool) -> Text:
        if not 0 < len(words := _one_line(words)) <= LONGEST_SPEECH:
            raise Denied(_("An NPC's words are 1 to {longest} characters.", longest=LONGEST_SPEECH))
        near = self.engine.view(by.character).room
        change = partial(game_master.speak_as, who=_one_line(npc), words=words, is_emote=is_emote, near=near)
        return await self._run(by, "emote" if is_emote else "say", WORLD, change, after=self.memories.overhear)

    async def _run(
        self,
        by: Admin,
        action: str,
        subject: str,
        change: Callable[[Turn], Intervention],
        after: Callable[[Outcome], None] | None = None,
    ) -> Text:
        if self.store.committer.unavailable:
            raise Denied(TRY_LATER)
        done: list[Intervention] = []
        refusals: list[Text] = []

        def run(turn: Turn) -> None:
            try:
                done.append(change(turn))
                react(turn)
            except Refusal as refusal:
                refusals.append(refusal.reason)
                raise
            if subject != WORLD and subject not in turn.state.online:
                keep_for_return(turn)

        outcomes = self.engine.intervene(subject, run)
        if outcomes[0].refused:  # Not published, since the refusal would go to the player.
            failed = _("Something went wrong in the game, and nothing has changed. The fault has been logged.")
            raise Denied(refusals[0] if refusals else failed)
        self.publish(*outcomes)
        if after:
            after(outcomes[0])
        if self.narrator and subject in self.players:
            self.narrator.disable_retry(subject)
        await self.store.audit.note_with_turn(by.name, action, done[0].subject, done[0].detail)
        return done[0].answer

    async def _subject(self, by: Admin, who: str, *, may_be_world: bool = False) -> str:
        """The id of a character or the world. As on a MUSH, `*Name` is always a player, even one called World."""
        who = normalize_name(_one_line(who))
        if who.casefold() == "world" and may_be_world:
            return WORLD
        character, name = by.character, who.removeprefix("*")
        if who.casefold() != "me":
            online = (player.character for player in self.players.values() if name_key(player.name) == name_key(name))
            character = next(online, "")
            if not character and (account := await self.auth.find(name)):
                character = account.character
        if not character:
            hint = suggestion(name, self.names() + ["world"] * may_be_world)
            raise Denied(_("No player is called {name}.{hint}", name=name[:80], hint=hint))
        if self.engine.state.get(NAME, character) is None:
            raise Denied(_("That account has not entered the world yet."))
        return character


def _one_line(words: str) -> str:
    return " ".join(plain(words).split())


def _count(written: str) -> int:
    digits = written.strip() or "1"
    if not (digits.isdecimal() and len(digits) < 14 and 1 <= int(digits) <= LARGEST_AMOUNT):
        raise Denied(_("Say how many as a whole number, from 1 up."))
    return int(digits)
