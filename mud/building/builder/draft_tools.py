"""The builder's tools for a draft's files. None runs a program, or touches the running game."""

import fnmatch
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated

from memory import estimate_tokens
from mud.agent.tools import ToolError, lookup, tool
from mud.building.background import run_in_background
from mud.building.builder.draft import Draft
from mud.building.builder.draft_checks import Inspector

MOST_MATCHES = 60
MOST_NAMES = 200
LONGEST_MATCH = 200
LONGEST_PATTERN = 200

WorldPath = Annotated[str, "From the world's folder, such as areas/mill.yaml"]


@dataclass(frozen=True, slots=True)
class Bench:
    draft: Draft
    inspector: Inspector
    page_tokens: int


@lookup
def read_file(bench: Bench, /, path: WorldPath, line: Annotated[int, "The line to start at"] = 1) -> str:
    """Read a page of a file."""
    lines, first = bench.draft.read(path).removesuffix("\n").split("\n"), max(line, 1)
    if first > len(lines):
        raise ToolError(f"The file has {len(lines)} lines.")
    page, tokens = list[str](), 0
    for text in lines[first - 1 :]:
        tokens += estimate_tokens(text) + 1
        if page and tokens > bench.page_tokens:
            break
        page.append(text)
    return "\n".join([f"[Lines {first} to {first + len(page) - 1} of {len(lines)}]", *page])


@lookup
def glob_files(bench: Bench, /, pattern: Annotated[str, "Such as areas/town/*.yaml"] = "*") -> str:
    """List the world's files whose names fit a pattern."""
    return _at_most(MOST_NAMES, _fitting(bench.draft, pattern)) or "No file fits."


@lookup
async def grep_files(
    bench: Bench,
    /,
    text: Annotated[str, "Plain text in any letter case, not a regular expression. | separates alternatives"],
    pattern: Annotated[str, "Which files"] = "*",
) -> str:
    """Find the lines that hold some text."""
    wanted = [part for part in text.casefold().split("|") if part]
    if not wanted or len(text) > LONGEST_PATTERN:
        raise ToolError(f"Give 1 to {LONGEST_PATTERN} characters to look for.")
    matches = (
        f"{name}:{number}: {line[:LONGEST_MATCH]}"
        for name, content in bench.draft.texts(_fitting(bench.draft, pattern))
        for number, line in enumerate(content.split("\n"), 1)
        if any(map(line.casefold().__contains__, wanted))
    )
    return (
        _at_most(MOST_MATCHES, await run_in_background(lambda: list(islice(matches, MOST_MATCHES + 1))))
        or "No line holds that."
    )


@tool
def write_file(bench: Bench, /, path: WorldPath, content: str) -> str:
    """Make a new file, or replace one that you made. For any other, use edit_file."""
    bench.draft.write(path, content)
    return "Written."


@tool
def edit_file(
    bench: Bench,
    /,
    path: WorldPath,
    old: Annotated[str, "Text that is in the file exactly once"],
    new: Annotated[str, "What takes its place"],
) -> str:
    """Replace one passage of a file."""
    bench.draft.edit(path, old, new)
    return "Edited."


@tool
def delete_file(bench: Bench, /, path: WorldPath) -> str:
    """Delete a file."""
    bench.draft.delete(path)
    return "Deleted."


@lookup
async def check(bench: Bench, /) -> str:
    """List the world's errors, and the warnings that your changes have caused, with file and line."""
    _world, findings = await run_in_background(bench.inspector.check)
    return "\n".join(findings.errors + findings.doubts) or "No errors, and no new warnings."


@lookup
async def playtest(
    bench: Bench,
    /,
    path: Annotated[str, "A file under playtests/"] = "",
    transcript: Annotated[str, "Or commands to try out, each on a line that starts with >"] = "",
) -> str:
    """Play a transcript on a fresh game, and see what the game says. With no arguments, run every playtest."""
    return await run_in_background(partial(bench.inspector.playtest, path, transcript))


def _fitting(draft: Draft, pattern: str) -> list[str]:
    if len(pattern) > LONGEST_PATTERN:
        raise ToolError(f"A pattern is at most {LONGEST_PATTERN} characters.")
    pattern = pattern.strip().removeprefix("./").replace("**/", "*").rstrip("/") or "*"
    return [name for name in draft.names() if fnmatch.fnmatchcase(name, pattern) or name.startswith(f"{pattern}/")]


def _at_most(most: int, lines: list[str]) -> str:
    return "\n".join(lines[:most] + ["There are more; narrow it down."] * (len(lines) > most))


READING = (read_file, glob_files, grep_files, playtest)
WRITING = (write_file, edit_file, delete_file, check)
