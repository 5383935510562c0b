"""Writes the playtest that solves an outline."""

from mud.building.generator.manuscript import Manuscript
from mud.building.generator.outline import Outline, Puzzle


class Walkthrough:
    """A transcript that follows the quest from its first room, and shows that each barrier holds until solved."""

    def __init__(self, outline: Outline, text: Manuscript, ending: str = "ending") -> None:
        self._outline, self._text = outline, text
        self._room = 0
        self._lines: list[str] = []
        self._type("ask {patron} about {prize}", "{plea}")
        for puzzle in outline.puzzles:
            self._solve(puzzle)
        self._walk_to(outline.last_room)
        self._type("take {prize}", "{secret}")
        if ending == "ending":
            self._walk_to(outline.goal_room or 0)
            self._type("give {prize} to {patron}" if outline.goal_room is None else "use {prize} on {goal}", "{ending}")
        else:
            self._type("keep {prize}", "{other_ending}")

    def __str__(self) -> str:
        return "\n".join(self._lines)

    def _solve(self, puzzle: Puzzle) -> None:
        barrier, key, source = (f"{{{name}{puzzle.number}}}" for name in ("barrier", "key", "source"))
        self._walk_to(puzzle.room)
        self._type(puzzle.direction, "is locked" if puzzle.barrier in ("lock", "password") else barrier)
        self._walk_to(puzzle.key_room)
        match puzzle.source:
            case "person":
                self._type(f"ask {source} about {key}", "hands you")
            case "hidden":
                self._type(f"search {source}", key)
            case _:
                if puzzle.source == "container":
                    self._type(f"open {source}", key)
                self._type(f"take {key}", "You take")
        if puzzle.barrier == "password":
            self._type(f"read {key}", "{password}")
        self._walk_to(puzzle.room)
        solutions = {
            "lock": (f"unlock {barrier}", "You unlock"),
            "password": ("say {password}", "That opens"),
            "guard": (f"give {key} to {barrier}", "lets you by"),
            "hazard": (f"use {key} on {barrier}", "is clear"),
        }
        self._type(*solutions[puzzle.barrier])
        self._walk_to(puzzle.beyond)

    def _walk_to(self, end: int) -> None:
        for direction, room in self._outline.route(self._room, end):
            self._type(direction, f"{{room{room}}}")
        self._room = end

    def _type(self, command: str, expected: str) -> None:
        typed, words = command.format_map(self._text.texts).replace(".", ""), expected.format_map(self._text.texts)
        self._lines += [f"> {typed}", f"\\{words}" if words[0] == "!" else words, ""]
