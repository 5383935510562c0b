"""Loads and renders the prompts, which are Markdown files with Jinja. `--prompts` can override any of them."""

from __future__ import annotations

import logging
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mud.agent.settings import SettingsError

if TYPE_CHECKING:
    from jinja2 import Environment, Template

LARGEST_PROMPT = 100_000
RETIRED = ("pick/kind", "pick/verb")
_HOME = Path(__file__).parent
_FOLDERS = {"": _HOME / "prompts", "pick/": _HOME / "pick" / "prompts"}

log = logging.getLogger(__name__)


def quoted(words: object) -> str:
    """Text on one line and in quotation marks, so that it cannot pose as a part of the prompt."""
    # Inner marks are swapped rather than escaped, as small models copy the backslashes into their prose.
    return '"' + " ".join(str(words).replace('"', "'").split()) + '"'


def allowed(commands: str, without: Collection[str]) -> str:
    """A list of commands with commas between, less those whose verbs the world leaves out."""
    left_out = {"climb" if verb == "clamber" else verb for verb in without}
    return ", ".join(command for command in commands.split(", ") if command.split()[0] not in left_out)


def _set_up(kind: type[Environment]) -> Environment:
    from jinja2 import StrictUndefined

    jinja = kind(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters["quoted"] = quoted
    jinja.filters["allowed"] = allowed
    return jinja


class Templates:
    """The built-in prompts and an admin's overrides, by name."""

    def __init__(self, overrides: Path | None = None) -> None:
        """Read and check the overrides. Raises SettingsError."""
        self._built_in = {
            prefix + file.stem: file for prefix, folder in _FOLDERS.items() for file in folder.glob("*.md")
        }
        self._overrides = self._read_overrides(overrides) if overrides else {}
        self._compiled: dict[str, Template] = {}

    def source(self, name: str) -> str:
        """A prompt's text, unrendered."""
        return self._overrides[name] if name in self._overrides else self._built_in[name].read_text(encoding="utf-8")

    def render(self, name: str, /, **values: object) -> str:
        """Render a prompt. An override that fails is logged, and replaced by the built-in one."""
        if name not in self._compiled:
            jinja = self._sandbox if name in self._overrides else self._jinja
            self._compiled[name] = template = jinja.from_string(self.source(name))
            template.globals = dict(template.globals)  # Every render copies them, which is slow from a ChainMap.
        try:
            return self._compiled[name].render(values).strip()
        except Exception as error:
            if name not in self._overrides:
                raise
            log.error("Your prompt %s.md failed (%s), so the built-in one is used until a restart.", name, error)
            del self._overrides[name], self._compiled[name]
            return self.render(name, **values)

    @cached_property
    def _jinja(self) -> Environment:
        """For the built-in prompts. The sandbox's checks would double the cost of rendering them."""
        # Imported late: a server with no narrator, or with nobody on it yet, has no use for it.
        from jinja2 import Environment

        return _set_up(Environment)

    @cached_property
    def _sandbox(self) -> Environment:
        """For overrides, which an admin may have copied from anywhere."""
        from jinja2.sandbox import SandboxedEnvironment

        return _set_up(SandboxedEnvironment)

    def _read_overrides(self, folder: Path) -> dict[str, str]:
        if not folder.is_dir():
            raise SettingsError(f"--prompts: {folder} is not a folder.")
        found = {}
        for file in sorted((*folder.glob("*"), *folder.glob("*/*"))):
            path = file.relative_to(folder).as_posix().casefold()
            if path.endswith(".md") and not any(part.startswith((".", "#", "readme")) for part in path.split("/")):
                name = path.removesuffix(".md")
                if name in RETIRED:
                    log.warning("%s is no longer used. pick/act.md has taken its place.", file)
                    continue
                if name not in self._built_in:
                    known = ", ".join(f"{name}.md" for name in sorted(self._built_in))
                    raise SettingsError(f"{file} is not the name of a prompt. The prompts are {known}.")
                found[name] = self._read(file)
        return found

    def _read(self, file: Path) -> str:
        from jinja2 import TemplateSyntaxError

        try:
            if file.stat().st_size > LARGEST_PROMPT:
                raise SettingsError(f"The prompt {file} is over {LARGEST_PROMPT} bytes.")
            text = file.read_text(encoding="utf-8-sig")
            self._sandbox.from_string(text)
        except OSError as error:
            raise SettingsError(f"The prompt {file} cannot be read: {error.strerror}.") from None
        except UnicodeDecodeError:
            raise SettingsError(f"The prompt {file} is not UTF-8. Save it as UTF-8.") from None
        except TemplateSyntaxError as error:
            raise SettingsError(f"{file}:{error.lineno}: {error.message}") from None
        except (RecursionError, SyntaxError):
            raise SettingsError(f"The prompt {file} is nested too deeply.") from None
        return text
