"""Opens, closes and erases what each part of the game keeps for a character."""

from dataclasses import dataclass

from mud.agent.model import Payer
from mud.character_memory.memories import Memories
from mud.character_memory.saveables import saveables
from mud.media.service import Media
from mud.narrator.narrator import Narrator
from mud.saves import Saves
from mud.session.auth.identity import GUEST_PREFIX, Identity
from mud.session.characters.plugin_saveables import PluginSaveables
from mud.store import GameStore


@dataclass(frozen=True, slots=True)
class CharacterData:
    """Everything that is kept for characters outside the engine's state."""

    store: GameStore
    saves: Saves
    memories: Memories
    narrator: Narrator | None
    media: Media
    plugin_saveables: PluginSaveables

    async def open(self, identity: Identity) -> None:
        """Load a character's memory and saves, before they enter the world."""
        character = identity.character
        await self.memories.open(character, identity.name, guest=identity.is_guest)
        manager = await self.saves.open(character)
        for saveable in saveables(self.memories[character]):
            manager.register(saveable)
        self.plugin_saveables.open(character, manager)

    def release(self, character: str) -> None:
        """Drop what is held only while a character is online. Follow it with `close` or `erase`."""
        if self.narrator:
            self.narrator.forget(character)
        self.media.forget(character)
        self.plugin_saveables.release(character)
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
        # An account's count stays, or deleting it and making it again would renew its budget.
        if self.narrator and self.narrator.budgets and character.startswith(GUEST_PREFIX):
            self.narrator.budgets.forget(Payer(character))
