"""Says why a file is not YAML, in words that its author can act on."""

import re

import yaml

from mud.content.problems import Problem, quoted


def syntax_problem(name: str, content: bytes, error: yaml.YAMLError) -> Problem:
    if isinstance(error, yaml.reader.ReaderError):
        line = content.count(b"\n", 0, error.position) + 1
        return Problem(name, line, f"this is not plain UTF-8 text ({error.reason}); save the file as UTF-8")
    assert isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
    mark = error.problem_mark
    lines = content.splitlines()
    written = lines[mark.line] if mark.line < len(lines) else b""
    message = f"not valid YAML at {quoted(written.strip().decode(errors='replace'))}: {error.problem}"
    if written.lstrip(b" ").startswith(b"\t"):
        message = "a tab is used for indentation; use spaces"
    elif odd := _odd_space(lines, mark.line):
        return Problem(name, odd, "a no-break or wide space stands where YAML needs an ordinary one; retype it")
    elif "mapping values are not allowed" in message:
        message += "; check the indentation, and quote text that has ': ' in it"
    elif error.context_mark and error.context_mark.line != mark.line:
        message += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    return Problem(name, min(mark.line + 1, len(lines)), message)


def _odd_space(lines: list[bytes], index: int) -> int | None:
    """The line, this or one beside it, where text pasted from a page has such a space as indentation or after a key."""
    for number, line in enumerate(lines[max(0, index - 1) : index + 2], max(1, index)):
        if re.match(r"[ -]*(?:[\w-]+:)?[\xa0\u3000]", line.decode(errors="replace")):
            return number
    return None
