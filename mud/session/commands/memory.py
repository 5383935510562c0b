"""/memory: shows, searches, pins and forgets what the narrator remembers of a player."""

from collections.abc import Iterable
from dataclasses import dataclass

from memory import Basis, Entry, Kind, Recall
from memory.recall import MOST_PINS
from memory.tokens import clip
from mud.character_memory.character import CharacterMemory
from mud.character_memory.memories import Memories
from mud.session.commands.command import command
from mud.session.player import Player
from mud.text import Text, _, ngettext, verbatim

MOST_LISTED = 15
MOST_FOUND = 8
FORGOTTEN_WITHOUT_ASKING = 3
MOST_FORGOTTEN_AT_ONCE = 200
LINE_TOKENS = 50

HEADINGS = {
    Basis.TRUTH: _("What has happened:"),
    Basis.STORY: _("Told in the story:"),
    Basis.CLAIM: _("What you have claimed:"),
}
USAGE = _("Type /memory alone, or with search, pin, unpin or forget and then some words or a memory's number.")


@dataclass(frozen=True)
class MemoryCommands:
    """/memory and its subcommands."""

    memories: Memories

    @command("memory", "[search|pin|unpin|forget WORDS|N]", aliases=("memories",))
    async def memory(self, player: Player, argument: str) -> None:
        """See what the narrator knows of your story, and search, pin or forget.

        /memory search WORDS finds memories, each with its number.
        /memory pin N keeps one always in the narrator's mind, and /memory unpin N lets it go. You can pin words of your
        own as well: /memory pin I never eat fish.
        /memory forget N, or forget WORDS, hides memories from the narrator for good. /history still has them.
        """
        character_memory = self.memories[player.character]
        recall = await character_memory.memory.recall()
        verb, *rest = argument.split(maxsplit=1) or [""]
        match verb.casefold(), rest:
            case "", []:
                player.tell(*_overview(character_memory, recall))
            case "search" | "find", [words]:
                await self._search(player, recall, words)
            case "pin", [words]:
                player.tell(*_pin(character_memory, recall, words))
            case "unpin", [words]:
                player.tell(*_unpin(recall, words))
            case "forget", [words]:
                await _forget(player, recall, words)
            case "search" | "find" | "pin" | "unpin" | "forget", []:
                player.tell(USAGE)
            case _:
                await self._search(player, recall, argument)

    async def _search(self, player: Player, recall: Recall, words: str) -> None:
        if (embedder := self.memories.embedder) and embedder.state == "loading":
            player.tell(_("The embedder is still loading, so this may take a moment."))
        facts = [entry for entry in recall.mentioning(words) if entry.kind is Kind.FACT]
        found = [*facts[-3:], *await recall.search.told(words, MOST_FOUND), *await recall.search.history(words, 1)]
        lines = (_numbered(entry, recall.excerpt(entry, words, LINE_TOKENS)) for entry in found)
        player.tell(*(_section(_("The nearest memories:"), lines) or [_("Nothing like that is remembered.")]))


def _overview(character_memory: CharacterMemory, recall: Recall) -> list[Text]:
    lines = _section(_("The story so far:"), map(verbatim, recall.summary().splitlines()))
    lines += _section(_("About you:"), map(verbatim, recall.profile().splitlines()))
    lines += _section(_("Pinned:"), map(_numbered, recall.pinned()))
    lines += _section(_("Known of the world:"), map(verbatim, character_memory.world_facts()[::-1]))
    for basis, heading in HEADINGS.items():
        lines += _section(heading, (_numbered(fact) for fact in recall.facts() if fact.data["basis"] == basis))
    lines += _section(_("Lately:"), map(_numbered, recall.latest(3)))
    return [*lines, _("/memory search WORDS looks further back.")] if lines else [_("Nothing is remembered yet.")]


def _section(heading: Text, lines: Iterable[Text]) -> list[Text]:
    listed = [_("  {line}", line=line) for line in lines]
    if len(listed) > MOST_LISTED:
        listed[MOST_LISTED:] = [_("  ...and {count} more.", count=len(listed) - MOST_LISTED)]
    return [heading, *listed] if listed else []


def _numbered(entry: Entry, text: str | None = None) -> Text:
    text = " ".join((text or clip(entry.text, LINE_TOKENS)).split())
    if entry.kind is Kind.FACT:
        return _("#{number} {text}", number=entry.id, text=text)
    words = f"{entry.speaker}: {text}" if entry.speaker else text
    return _("#{number} [{when}] {words}", number=entry.id, when=entry.when, words=words)


def _named(recall: Recall, words: str) -> list[Entry]:
    """The memory with this number, or every memory that has these words."""
    if not _is_number(words):
        return recall.mentioning(words)
    entry = recall.find(int(words.removeprefix("#")))
    return [entry] if entry else []


def _is_number(words: str) -> bool:
    return words.removeprefix("#").isdecimal() and len(words) < 12


def _pin(character_memory: CharacterMemory, recall: Recall, words: str) -> list[Text]:
    if len(recall.pinned()) >= MOST_PINS:
        return [_("You can pin {most} memories. Unpin one first.", most=MOST_PINS)]
    if named := _named(recall, words):
        entry = named[0]
    elif _is_number(words):
        return [_("No memory has that number. /memory search WORDS shows their numbers.")]
    else:
        entry = character_memory.memory.set_fact(f"pinned.{character_memory.log.head}", words, Basis.CLAIM)
    recall.pin(entry)
    return _section(_("Pinned:"), [_numbered(entry)])


def _unpin(recall: Recall, words: str) -> list[Text]:
    named = {entry.id for entry in _named(recall, words)}
    pinned = [entry for entry in recall.pinned() if entry.id in named]
    for entry in pinned:
        recall.pin(entry, pinned=False)
    return _section(_("No longer pinned:"), map(_numbered, pinned)) or [_("That is not pinned. /memory lists what is.")]


async def _forget(player: Player, recall: Recall, words: str) -> None:
    named = _named(recall, words)
    if not named:
        player.tell(_("No memory has that number or all of those words. /memory search WORDS shows the nearest."))
        return
    if len(named) > MOST_FORGOTTEN_AT_ONCE:
        player.tell(_("{count} memories have those words, which is too many to forget at once.", count=len(named)))
        return
    if len(named) > FORGOTTEN_WITHOUT_ASKING:
        player.tell(*_section(_("These have those words:"), map(_numbered, named)))
        answer = await player.ask(_("Forget all {count} for good? Type yes or no.", count=len(named)))
        if answer.casefold().strip(" .!") not in ("y", "yes"):
            player.tell(_("Nothing is forgotten."))
            return
    recall.forget(*named, words="" if _is_number(words) else words)
    heading = ngettext("The narrator forgets this:", "The narrator forgets these:", len(named))
    player.tell(*_section(heading, map(_numbered, named)))
