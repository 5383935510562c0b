"""Turns an outline and its manuscript into the definitions of an area file."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from mud.building.generator.manuscript import Manuscript
from mud.building.generator.outline import COMPASS, OPPOSITE, Outline, Puzzle
from mud.content.values import HERE, NOWHERE, PLAYER
from mud.engine.words import SMALL_WORDS, bare, mentions, words_of
from mud.text import all_of

SECTIONS = ("rooms", "doors", "items", "npcs", "quests", "interactions", "triggers", "obstacles", "lore")
QUEST_XP = 100
DIFFICULTY = 15
USING = ("use {item} on {target}", "use {item}")
CLEARING = (*USING, *(f"{verb} {{target}}" for verb in ("clear", "break", "cut", "move", "open")))
PLACING = (*USING, "put {item} in {target}", "put {item} on {target}", "use {target}")
_PRONOUNS = {"he": ("he", "his", "man"), "she": ("she", "her", "woman")}

Entry = dict[str, Any]


class AreaDraft:
    """The definitions of one area. Puzzles are personal and keep their progress in flags, so all can solve them."""

    def __init__(self, outline: Outline, text: Manuscript, taken: Collection[str] = (), *, ends: bool = True) -> None:
        """`taken` is the ids that the world has already. Without `ends`, the quest finishes and the game goes on."""
        self._outline, self._text, self._ends = outline, text, ends
        self._taken = {*taken, HERE, NOWHERE, PLAYER}
        self._sections: dict[str, dict[str, Entry]] = defaultdict(dict)
        self._entries: dict[str, Entry] = {}
        self.ids = {key: self._new_id(text[key]) for key, part in text.parts.items() if _has_id(key, part.kind)}
        self._hints: list[Entry] = []
        self._journal: list[Entry] = []
        self._add_rooms()
        self._add_patron()
        for puzzle in outline.puzzles:
            self._add_puzzle(puzzle)
        self._add_prize()
        self._add_quest()

    def document(self) -> dict[str, dict[str, Entry]]:
        return {name: self._sections[name] for name in SECTIONS}

    def join(self, direction: str, room: str, name: str) -> None:
        """Give the first room an exit to a room of an existing world."""
        self._entries["room0"]["exits"][direction] = room
        self._entries["room0"]["description"] += f" The way back, to {name}, is {direction}."

    def _new_id(self, name: str) -> str:
        letters = unicodedata.normalize("NFKD", bare(name).lower().replace("'", "")).encode("ascii", "ignore").decode()
        stem = "_".join(re.findall(r"[a-z0-9]+", letters))[:50].strip("_") or "unnamed"
        found, number = stem, 1
        while found in self._taken:
            found = f"{stem}_{(number := number + 1)}"
        self._taken.add(found)
        return found

    def _define(self, section: str, key: str, entry: Entry) -> Entry:
        self._sections[section][self.ids[key]] = self._entries[key] = entry
        return entry

    def _add_rule(self, section: str, verb: str, key: str, entry: Entry) -> None:
        self._sections[section][self._new_id(f"{verb} {self.ids[key]}")] = entry

    def _flag(self, event: str, key: str) -> str:
        return f"{event}_{self.ids[key]}"

    def _quest_is(self, stage: str) -> Entry:
        return {"quest": {"id": self.ids["title"], "is": stage}}

    def _add_rooms(self) -> None:
        text = self._text
        for number, ways in enumerate(self._outline.exits):
            exits = {way: f"room{ways[way]}" for way in COMPASS if way in ways}
            # Not "X is to the north", since a name may be plural.
            listed = all_of(f"{way} to {text.phrase(room)}" for way, room in exits.items())
            room: Entry = {
                "name": text[f"room{number}"],
                "description": f"{text[f'room{number}_text']} You can go {listed}.",
                "exits": {way: self.ids[room] for way, room in exits.items()},
            }
            if (detail := f"detail{number}") in text.texts.keys() - text.stock_keys:
                room["details"] = {text[detail]: text[f"{detail}_text"]}
            self._define("rooms", f"room{number}", room)

    def _add_item(self, key: str, place: str | None, **keys: object) -> Entry:
        name = self._text[key]
        if re.search(r"[^sui']s$", name.partition(" of ")[0]):
            name = f"some {name}"
        elif not name[0].islower():
            name = f"the {name}"
        entry = {"name": name, "description": self._text.texts.get(f"{key}_text"), "in": place and self.ids[place]}
        return self._define("items", key, {**entry, "personal": True, **keys})

    def _add_person(self, key: str, room: int, aim: str, greeting: str) -> Entry:
        text = self._text
        looks, role = text[f"{key}_text"], text[f"{key}_role"]
        pronouns = (pronoun for word in words_of(looks) for pronoun in _PRONOUNS if word in _PRONOUNS[pronoun])
        introduction = "" if mentions(text[key], role) else f", {{{key}_role}},"
        person = {
            "name": text[key],
            "proper": True,
            "aliases": [role],
            "pronoun": next(pronouns, None),
            "in": self.ids[f"room{room}"],
            "presence": text.fill(f"{{{key}}}{introduction} is here."),
            "description": looks,
            "persona": text.fill(f"{{{key}_role}}. {{{key}_text}} {{{key}}} {aim}."),
            "greeting": text.fill(greeting),
            "topics": {},
        }
        return self._define("npcs", key, person)

    def _add_topic(self, person: str, about: str, answer: str, **keys: object) -> None:
        """A topic answers to the whole name, and to each of its words that no other topic has."""
        topics, name = self._entries[person]["topics"], bare(self._text[about]).replace(".", "")
        used = {word for key in topics for word in words_of(key)} | SMALL_WORDS | {name.casefold()}
        key = ", ".join(dict.fromkeys([name, *(word for word in words_of(name) if word not in used and word[2:])]))
        said = self._text.fill(answer)
        topics.setdefault(key, {"text": said, **keys} if keys else said)

    def _add_patron(self) -> None:
        self._add_person("patron", 0, "needs someone to find {prize}", '"I need your help. It is about {prize}."')
        where = f"{{patron}} believes that you should look in {{room{self._outline.last_room}}}."
        if self._outline.goal_room is not None:
            where += f" Then use {{prize}} on {{goal}}, in {{room{self._outline.goal_room}}}."
        self._add_topic("patron", "prize", f"{{plea}} {where}", do=[self._quest_is("active")])
        self._add_topic("patron", "legend", "{legend_text}")
        legend = {"keys": [bare(self._text["legend"])], "text": self._text["legend_text"]}
        self._define("lore", "legend", {"name": self._text["legend"], **legend})

    def _add_puzzle(self, puzzle: Puzzle) -> None:
        barrier, key, fill = f"barrier{puzzle.number}", f"key{puzzle.number}", self._text.fill
        where = self._add_key(puzzle)
        adders = {"lock": self._add_door, "password": self._add_door, "guard": self._add_guard}
        how = adders.get(puzzle.barrier, self._add_hazard)(puzzle, barrier, key)
        need = f"To get past {{{barrier}}}, you need {{{key}}}. {where}"
        self._add_topic("patron", barrier, f'"{need}"')
        reached = [{"flag": self._flag("passed", f"barrier{puzzle.number - 1}")}] if puzzle.number else []
        self._hints += [
            {"text": fill(need), "when": reached},
            {"text": fill(f"Go to {{room{puzzle.room}}}, and {how}."), "when": [{"holding": self.ids[key]}, *reached]},
        ]
        passed = [{"flag": self._flag("passed", barrier)}]
        self._journal.append({"text": fill(f"You got past {{{barrier}}}."), "when": passed})

    def _add_key(self, puzzle: Puzzle) -> str:
        """Put a puzzle's key in its place, and return a sentence that tells where."""
        key, source, room = f"key{puzzle.number}", f"source{puzzle.number}", f"room{puzzle.key_room}"
        fill, hand_over = self._text.fill, {"move": {"item": self.ids[key], "to": PLAYER}}
        self._add_item(key, {"floor": room, "container": source}.get(puzzle.source))
        match puzzle.source:
            case "floor":
                return f"Look in {{{room}}}."
            case "container":
                self._add_item(source, room, fixed=True, container={"state": "closed"})
                return f"Try opening {{{source}}}, in {{{room}}}."
            case "hidden":
                found, name = self._flag("found", key), self._text[source]
                self._add_item(source, room, fixed=True, description=fill(f"{{{source}}} might repay a search."))
                search = {
                    "in": self.ids[room],
                    "means": fill(f"search {{{source}}}"),
                    "commands": [
                        f"{verb} {name}" for verb in ("search", "look under", "look behind", "look in", "open")
                    ],
                    "when": [{"not": {"flag": found}}],
                    "otherwise": "You find nothing more.",
                    "do": [{"set": found}, {"tell": fill(f"You search {{{source}}}, and find {{{key}}}.")}, hand_over],
                }
                self._add_rule("interactions", "search", source, search)
                return f"Try searching {{{source}}}, in {{{room}}}."
            case "person":
                self._add_person(source, puzzle.key_room, f"will part with {{{key}}} if asked about it", "{gossip}")
                gift = [{"tell": fill(f"{{{source}}} hands you {{{key}}}.")}, hand_over]
                lacks = [{"not": {"holding": self.ids[key]}}]
                self._add_topic(source, key, "{offer}", do=[{"if": {"when": lacks, "then": gift}}])
                return f"Ask {{{source}}}, in {{{room}}}."

    def _add_door(self, puzzle: Puzzle, barrier: str, key: str) -> str:
        """Add a lock or a password. Like the next two methods, it returns how to pass."""
        text, door = self._text, self.ids[barrier]
        entry = {"name": text[barrier], "description": text[f"{barrier}_text"], "state": "locked", "personal": True}
        self._define("doors", barrier, entry)
        for room, way in ((puzzle.room, puzzle.direction), (puzzle.beyond, OPPOSITE[puzzle.direction])):
            exits = self._entries[f"room{room}"]["exits"]
            exits[way] = {"to": exits[way], "door": door}
        entered = {"enter": self.ids[f"room{puzzle.beyond}"]}
        self._add_rule("triggers", "pass", barrier, {"event": entered, "do": [{"set": self._flag("passed", barrier)}]})
        if puzzle.barrier == "lock":
            entry["key"] = self.ids[key]
            return f"unlock {{{barrier}}}"
        entry["description"] = text.fill(f"{{{barrier}_text}} It opens to a spoken password.")
        self._entries[key]["text"] = text.fill(f'One line stands out: at {{{barrier}}}, say "{{password}}".')
        self._entries[key]["description"] += " You could read it."
        trigger = {
            "event": {"say": text["password"]},
            "when": [{"in": self.ids[f"room{puzzle.room}"]}, {"door": {"id": door, "state": "locked"}}],
            "do": [{"door": {"id": door, "state": "open"}}, {"tell": text.fill(f"That opens {{{barrier}}}.")}],
        }
        self._add_rule("triggers", "open", barrier, trigger)
        return f"say the password that you can read in {{{key}}}"

    def _add_guard(self, puzzle: Puzzle, barrier: str, key: str) -> str:
        text, passed = self._text, self._flag("passed", barrier)
        aim = f"lets nobody into {{room{puzzle.beyond}}} until given {{{key}}}"
        self._add_person(barrier, puzzle.room, aim, f"{{{barrier}}} gives you a measuring look.")
        thanks = text[f"passed{puzzle.number}"]
        self._add_topic(barrier, key, "{demand}", when=[{"not": {"flag": passed}}], otherwise=thanks)
        effects = [{"tell": thanks}, {"move": {"item": self.ids[key], "to": NOWHERE}}]
        effects += self._bar_the_way(puzzle, f"{{{barrier}}} bars the way. {{demand}}", f"{{{barrier}}} lets you by.")
        given = {"give": {"item": self.ids[key], "to": self.ids[barrier]}}
        self._add_rule("triggers", "satisfy", barrier, {"event": given, "do": effects})
        return f"give {{{key}}} to {{{barrier}}}"

    def _add_hazard(self, puzzle: Puzzle, barrier: str, key: str) -> str:
        text, room = self._text, f"room{puzzle.room}"
        blocked = f"The way {puzzle.direction} is blocked by {{{barrier}}}."
        self._add_item(barrier, room, fixed=True, presence=text.fill(blocked))
        effects = self._bar_the_way(puzzle, blocked, f"The way {puzzle.direction} is clear.")
        self._add_use(key, barrier, room, [{"tell": text[f"passed{puzzle.number}"]}, *effects], CLEARING)
        return f"use {{{key}}} on {{{barrier}}}"

    def _bar_the_way(self, puzzle: Puzzle, refusal: str, news: str) -> list[Entry]:
        """Close an exit until a flag is set, let players try their own ideas, and return the effects that open it."""
        barrier, fill = f"barrier{puzzle.number}", self._text.fill
        passed, exits = self._flag("passed", barrier), self._entries[f"room{puzzle.room}"]["exits"]
        exits[puzzle.direction] = {
            "to": exits[puzzle.direction],
            "when": [{"flag": passed}],
            "otherwise": fill(refusal),
        }
        effects: list[Entry] = [{"set": passed}, {"tell": fill(news)}]
        if puzzle.barrier == "hazard":
            effects.append({"move": {"item": self.ids[barrier], "to": NOWHERE}})
        obstacle = {
            "in": self.ids[f"room{puzzle.room}"],
            "means": fill(f"get past {{{barrier}}} some other way"),
            "difficulty": DIFFICULTY,
            "when": [{"not": {"flag": passed}}],
            "success": effects,
            "failure": [{"tell": fill(refusal)}],
        }
        self._add_rule("obstacles", "past", barrier, obstacle)
        return effects

    def _add_use(self, item: str, target: str, room: str, effects: list[Entry], phrasings: tuple[str, ...]) -> None:
        names = {"item": self._text[item], "target": self._text[target]}
        interaction = {
            "in": self.ids[room],
            "means": self._text.fill(f"use {{{item}}} on {{{target}}}"),
            "commands": [phrasing.format_map(names) for phrasing in phrasings],
            "when": [{"holding": self.ids[item]}, {"present": self.ids[target]}],
            "do": effects,
        }
        self._add_rule("interactions", "use", item, interaction)

    def _add_prize(self) -> None:
        text, outline, prize = self._text, self._outline, self.ids["prize"]
        found, last = self._flag("found", "prize"), f"room{outline.last_room}"
        self._add_item("prize", last)
        news = [{"set": found}, {"tell": text["secret"]}, self._quest_is("active")]
        secret = {"keys": [text["prize"]], "text": text["secret"], "when": [{"flag": found}]}
        self._add_rule("lore", "truth of", "prize", secret)
        if outline.goal_room is None:
            how, given = "Give {prize} to {patron}, in {room0}.", {"item": prize, "to": self.ids["patron"]}
            self._add_rule("triggers", "deliver", "prize", {"event": {"give": given}, "do": self._finish("ending")})
        else:
            how = f"Use {{prize}} on {{goal}}, in {{room{outline.goal_room}}}."
            self._add_item("goal", f"room{outline.goal_room}", fixed=True)
            self._add_use("prize", "goal", f"room{outline.goal_room}", self._finish("ending"), PLACING)
        if outline.is_bold:
            news.append({"tell": text.fill("You could finish the task, or you could keep {prize}.")})
            keep = {
                "means": text.fill("keep {prize} for good, which gives up the quest"),
                "commands": [f"keep {text['prize']}"],
                "when": [{"holding": prize}],
                "do": self._finish("other_ending"),
            }
            self._add_rule("interactions", "keep", "prize", keep)
        self._add_rule("triggers", "find", "prize", {"event": {"take": prize}, "once": True, "do": news})
        self._hints += [
            {"text": text.fill(f"Take {{prize}}, in {{{last}}}."), "when": self._journal[-1]["when"]},
            {"text": text.fill(how), "when": [{"holding": prize}]},
        ]
        self._journal.append({"text": text.fill(f"You found {{prize}}. {how}"), "when": [{"flag": found}]})

    def _finish(self, ending: str) -> list[Entry]:
        title = self._text["title"] if ending == "ending" else "Finders Keepers"
        return [
            {"move": {"item": self.ids["prize"], "to": NOWHERE}},
            self._quest_is("done"),
            {"end": {"title": title, "text": self._text[ending]}} if self._ends else {"tell": self._text[ending]},
        ]

    def _add_quest(self) -> None:
        quest = {
            "name": self._text["title"],
            "description": self._text.fill("{aim} {patron} has asked you to find {prize}."),
            "journal": self._journal,
            "hints": self._hints[::-1],
            "xp": QUEST_XP,
        }
        self._define("quests", "title", quest)


def _has_id(key: str, kind: str) -> bool:
    return kind in ("place", "person", "thing") or key == "title"
