"""Opens, closes and erases what each part of the game keeps for a character."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from mud.character_memory.memories import Memories
from mud.character_memory.saveables import saveables
from mud.media.service import Media
from mud.narrator.narrator import Narrator
from mud.saves import Saveable, Saves
from mud.session.auth.identity import Identity
from mud.store import GameStore


@dataclass(frozen=True, slots=True)
class CharacterData:
    """Everything that is kept for characters outside the engine's state."""

    store: GameStore
    saves: Saves
    memories: Memories
    narrator: Narrator | None
    media: Media
    # Each is called with a character's id as they enter, and returns more modules for their saves.
    saveable_factories: list[Callable[[str], Iterable[Saveable]]] = field(default_factory=list)

    async def open(self, identity: Identity) -> None:
        """Load a character's memory and saves, before they enter the world."""
        character = identity.character
        await self.memories.open(character, identity.name, guest=identity.is_guest)
        manager = await self.saves.open(character)
        added = [saveable for factory in self.saveable_factories for saveable in factory(character)]
        for saveable in (*saveables(self.memories[character]), *added):
            manager.register(saveable)

    def release(self, character: str) -> None:
        """Drop what is held only while a character is online. Follow it with `close` or `erase`."""
        if self.narrator:
            self.narrator.forget(character)
        self.media.forget(character)
        self.saves.leave(character)

    async def close(self, character: str) -> None:
        """Unload the memory of a character who may come back."""
        await self.memories.close(character)

    async def erase(self, character: str) -> None:
        """Delete a character's saves, sanctions, model runs, memory and speech."""
        self.saves.forget(character)
        self.store.sanctions.forget(character)
        self.store.runs.forget(character)
        await self.memories.erase(character)
        await self.media.erase(character)
