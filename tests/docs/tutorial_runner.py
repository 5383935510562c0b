"""Follows a tutorial as its reader would: real shells in real terminals, in a copy of the checkout.

In the tutorial's Markdown:

    ```console title="Ada"      a terminal; blocks with the same title, or none, continue the same one
    $ telnet localhost 4000     typed at the shell
    > look                      typed at the game
    ^C                          Ctrl-C
    any other line              output, compared word for word; […] stands for any text
    ```yaml title="a/b.yaml"    a file to write, in any language but console
    <!-- append -->             the next file block is added to the end of its file
    <!-- not run -->            the next block is only shown; any other block without a title is an error
    <!-- varies: 7KQ2, 09:30 -->  each value matches any word, and what it first matched is typed in its place

What arrives in a terminal between its blocks is ignored, unless the next block opens with output to look for in it.
The default ports are swapped for free ones, and `scripts/install` does nothing, since the tests' own `.venv` is used.
"""

import re
import shutil
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pexpect
import psutil

from mud.cli.settings import Settings
from scripts.dev.server import free_port
from tests.support.process import clean_environment

ROOT = Path(__file__).parents[2]
CUT = "[…]"
SHELL_PROMPT = "␄"
PROMPTS = {"$": SHELL_PROMPT, ">": ">"}
QUIET_SECONDS = 0.3

_PART = re.compile(r"^<!-- *(.*?) *-->$|^```(\w*)(?: title=\"(.*?)\")?\n((?s:.*?))^```$", re.MULTILINE)
_TYPED = re.compile(r"([$>])(?: (.*))?|\^C")
_CONTROL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@dataclass
class Step:
    """One typed line, or None before a block's first, and the output shown under it."""

    line: int
    prompt: str | None = None
    typed: str | None = None
    shown: list[str] = field(default_factory=list)


class Terminal:
    """A shell in a pseudo-terminal."""

    def __init__(self, folder, environment):
        self._shell = pexpect.spawn(
            "bash",
            ["--norc", "--noprofile", "--noediting"],
            cwd=str(folder),
            env=environment,
            encoding="utf-8",
            codec_errors="replace",
            dimensions=(200, 250),
        )
        self._shell.expect_exact(SHELL_PROMPT)
        self._unread = SHELL_PROMPT

    @property
    def screen(self):
        """What has arrived since the last `clear`, without colours or the game's prompts at the start of a line."""
        text = _CONTROL_CODES.sub("", self._unread).replace("\r", "")
        return " ".join(re.sub(r"^> *(?=\n|\S)", "", text, flags=re.MULTILINE).split())

    def read(self, seconds):
        """Return whether anything arrived in that time."""
        try:
            self._unread += self._shell.read_nonblocking(65_536, seconds)
        except pexpect.TIMEOUT:
            return False
        return True

    def clear(self):
        while self.read(0):
            pass
        self._unread = ""

    def type(self, step, patience):
        # A program that has said goodbye may still be running, and would swallow the line.
        while step.prompt == "$" and SHELL_PROMPT not in self._unread:
            assert self.read(patience), f"line {step.line}: a program is still running in this terminal"
        self.clear()
        if step.prompt:
            self._shell.sendline(step.typed)
        else:
            self._shell.sendintr()

    def close(self):
        programs = psutil.Process(self._shell.pid).children(recursive=True)
        for program in programs:
            with suppress(psutil.NoSuchProcess):
                program.kill()
        self._shell.close(force=True)


class Reader:
    """Someone with a clean checkout in `folder`, who does what a page says."""

    def __init__(self, folder, patience=60):
        self._folder = folder
        self._patience = patience
        self._terminals = {}
        self._varying = {}
        names = ("telnet_port", "ssh_port", "web_port")
        self._ports = {str(Settings.model_fields[name].default): str(free_port()) for name in names}
        self._environment = clean_environment(
            **{f"MUD_{name.upper()}": port for name, port in zip(names, self._ports.values(), strict=True)},
            MUD_HOST="127.0.0.1",  # Whatever the page's mud.toml says.
            # A clean checkout has no models, and a test must not fetch any.
            MUD_NARRATOR="off",
            MUD_EMBEDDER="off",
            PYTHONPATH=str(ROOT),
            PYTHONUTF8="1",
            VIRTUAL_ENV_DISABLE_PROMPT="1",
            PS1=SHELL_PROMPT,
            PROMPT_COMMAND="",
            HISTFILE="",
            TERM="dumb",
        )
        _copy_checkout(folder)

    def follow(self, page):
        """Do all that the page says, or raise `AssertionError` at the first line that turns out otherwise."""
        text = page.read_text(encoding="utf-8")
        text = re.sub(rf"\b({'|'.join(self._ports)})\b", lambda port: self._ports[port[0]], text)
        note = None
        try:
            for part in _PART.finditer(text):
                comment, language, title, body = part.groups()
                line = text.count("\n", 0, part.start()) + 1
                if comment and comment.startswith("varies:"):
                    self._varying |= dict.fromkeys(map(str.strip, comment.removeprefix("varies:").split(",")))
                elif comment or note == "not run":
                    pass
                elif language == "console":
                    self._use_terminal(title, _steps(body, line), page.name)
                else:
                    assert title, f"{page.name}:{line}: this block is neither a terminal, a file nor marked 'not run'"
                    self._write(title, body, "a" if note == "append" else "w")
                note = comment
        finally:
            for terminal in self._terminals.values():
                terminal.close()

    def _write(self, name, body, mode):
        path = self._folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode, encoding="utf-8") as file:
            file.write(self._with_real_values(body))

    def _use_terminal(self, title, steps, page):
        if title not in self._terminals:
            self._terminals[title] = Terminal(self._folder, self._environment)
        terminal = self._terminals[title]
        for step, following in zip(steps, [*steps[1:], None], strict=True):
            if step.typed is None:
                start = ".*?"
            else:
                step.typed = self._with_real_values(step.typed)
                terminal.type(step, self._patience)
                start = f"(?:{re.escape(' '.join(step.typed.split()))})?"  # The terminal's echo.
            if following and following.prompt:
                end = re.escape(PROMPTS[following.prompt])
            elif step.shown and step.shown[-1] != CUT:
                end = f"[{SHELL_PROMPT}>]?"  # A server gives no prompt.
            else:
                end = f"[{SHELL_PROMPT}>]"
            self._wait_for(terminal, start, step, end, page)

    def _wait_for(self, terminal, start, step, end, page):
        shown = " ".join(self._with_real_values("\n".join(step.shown)).split())
        unknown = sorted((value for value, real in self._varying.items() if real is None), key=len, reverse=True)
        pattern, captured = "", []
        for piece in re.split(f"( ?{re.escape(CUT)} ?{''.join(f'|{re.escape(value)}' for value in unknown)})", shown):
            if piece in unknown:
                pattern += rf"(?P=v{captured.index(piece)})" if piece in captured else rf"(?P<v{len(captured)}>\S+)"
                captured += [piece] * (piece not in captured)
            else:
                pattern += ".*?" if piece.strip() == CUT else re.escape(piece)
        wanted = re.compile(f"{start} ?{pattern} ?{end}")
        # Where no prompt is required, only silence shows that the output is complete.
        pause = QUIET_SECONDS if end.endswith("?") else 0.03
        deadline = time.monotonic() + self._patience
        while terminal.read(pause) or not (found := wanted.fullmatch(terminal.screen)):
            assert time.monotonic() < deadline, (
                f"{page}:{step.line}: after {step.typed!r}\nthe page shows: {shown}\nthe reader saw: {terminal.screen}"
            )
        self._varying |= {value: found[f"v{number}"] for number, value in enumerate(captured)}

    def _with_real_values(self, text):
        for value, real in self._varying.items():
            text = text.replace(value, real or value)
        return text


def _steps(body, first_line):
    steps = []
    for number, line in enumerate(body.splitlines(), first_line + 1):
        if typed := _TYPED.fullmatch(line):
            steps.append(Step(number, typed[1], (typed[2] or "") if typed[1] else line))
        elif line.strip():
            steps = steps or [Step(number)]
            steps[-1].shown.append(line.strip())
    return steps


def _copy_checkout(folder):
    for name in ("deploy", "examples", "scripts", "world"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", "data"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    (folder / ".venv").symlink_to(sys.prefix)
    (folder / "scripts/install").write_text("#!/bin/sh\n")
