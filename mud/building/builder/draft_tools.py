"""The model's tools for reading, editing, checking and playtesting a draft.

None of them runs a program or touches the running game. A tool's docstring is its description in the prompt.
"""

import fnmatch
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Annotated

from memory import estimate_tokens
from mud.agent.tools import ToolError, lookup, tool
from mud.building.background import run_in_background
from mud.building.builder.draft import Draft
from mud.building.builder.draft_checks import DraftChecker

MOST_MATCHES = 60
MOST_NAMES = 200
LONGEST_MATCH = 200
LONGEST_PATTERN = 200

WorldPath = Annotated[str, "From the world's folder, such as areas/mill.yaml"]


@dataclass(frozen=True, slots=True)
class Workspace:
    """What the tools work on: the draft, its checker, and the size of a page of a file."""

    draft: Draft
    checker: DraftChecker
    page_tokens: int


@lookup
def read_file(workspace: Workspace, /, path: WorldPath, line: Annotated[int, "The line to start at"] = 1) -> str:
    """Read a page of a file."""
    lines, first = workspace.draft.read(path).removesuffix("\n").split("\n"), max(line, 1)
    if first > len(lines):
        raise ToolError(f"The file has {len(lines)} lines.")
    page, tokens = list[str](), 0
    for text in lines[first - 1 :]:
        tokens += estimate_tokens(text) + 1
        if page and tokens > workspace.page_tokens:
            break
        page.append(text)
    return "\n".join([f"[Lines {first} to {first + len(page) - 1} of {len(lines)}]", *page])


@lookup
def glob_files(workspace: Workspace, /, pattern: Annotated[str, "Such as areas/town/*.yaml"] = "*") -> str:
    """List the world's files whose names fit a pattern."""
    return _truncated(MOST_NAMES, _matching_names(workspace.draft, pattern)) or "No file fits."


@lookup
async def grep_files(
    workspace: Workspace,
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
        for name, content in workspace.draft.texts(_matching_names(workspace.draft, pattern))
        for number, line in enumerate(content.split("\n"), 1)
        if any(map(line.casefold().__contains__, wanted))
    )
    return (
        _truncated(MOST_MATCHES, await run_in_background(lambda: list(islice(matches, MOST_MATCHES + 1))))
        or "No line holds that."
    )


@tool
def write_file(workspace: Workspace, /, path: WorldPath, content: str) -> str:
    """Make a new file, or replace one that you made. For any other, use edit_file."""
    workspace.draft.write(path, content)
    return "Written."


@tool
def edit_file(
    workspace: Workspace,
    /,
    path: WorldPath,
    old: Annotated[str, "Text that is in the file exactly once"],
    new: Annotated[str, "What takes its place"],
) -> str:
    """Replace one passage of a file."""
    workspace.draft.edit(path, old, new)
    return "Edited."


@tool
def delete_file(workspace: Workspace, /, path: WorldPath) -> str:
    """Delete a file."""
    workspace.draft.delete(path)
    return "Deleted."


@lookup
async def check(workspace: Workspace, /) -> str:
    """List the world's errors, and the warnings that your changes have caused, with file and line."""
    _world, findings = await run_in_background(workspace.checker.check)
    return "\n".join(findings.errors + findings.warnings) or "No errors, and no new warnings."


@lookup
async def playtest(
    workspace: Workspace,
    /,
    path: Annotated[str, "A file under playtests/"] = "",
    transcript: Annotated[str, "Or commands to try out, each on a line that starts with >"] = "",
) -> str:
    """Play a transcript on a fresh game, and see what the game says. With no arguments, run every playtest."""
    return await run_in_background(partial(workspace.checker.playtest, path, transcript))


def _matching_names(draft: Draft, pattern: str) -> list[str]:
    if len(pattern) > LONGEST_PATTERN:
        raise ToolError(f"A pattern is at most {LONGEST_PATTERN} characters.")
    pattern = pattern.strip().removeprefix("./").replace("**/", "*").rstrip("/") or "*"
    return [name for name in draft.names() if fnmatch.fnmatchcase(name, pattern) or name.startswith(f"{pattern}/")]


def _truncated(most: int, lines: list[str]) -> str:
    return "\n".join(lines[:most] + ["There are more; narrow it down."] * (len(lines) > most))


READ_TOOLS = (read_file, glob_files, grep_files, playtest)
WRITE_TOOLS = (write_file, edit_file, delete_file, check)
