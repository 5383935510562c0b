"""settings.md: every setting, from the models that validate them."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, SecretStr
from pydantic.fields import FieldInfo

from mud.cli.settings import Settings
from scripts.docs.field_bounds import range_of
from scripts.docs.markdown import codes, sentence, table

# For the groups whose class's name would make a poor heading.
TITLES = {
    "Port": "Ports",
    "Store": "Database",
    "Api": "API models",
    "Local": "The embedded model",
    "Media": "Pictures and voice",
    "Limit": "Limits",
}


def page() -> Iterator[str]:
    yield "# Settings"
    yield (
        "A flag overrides an environment variable, which overrides a key of `mud.toml`. Secrets have no "
        "flag, since other users of a machine can read a command line.\n\n"
        "`mud.toml` is read from the working folder, or from `--config FILE` or `MUD_CONFIG`. Its keys go under no "
        "heading, and paths in it start from its own folder. `deploy/mud.toml` is one to copy."
    )
    for group in reversed(Settings.__bases__):
        assert issubclass(group, BaseModel)
        name = group.__name__.removesuffix("Settings")
        yield f"## {TITLES.get(name, name)}"
        yield table(("flag, variable, key", "default", "meaning"), (_row(*each) for each in group.model_fields.items()))


def _row(name: str, field: FieldInfo) -> tuple[str, str, str]:
    kinds: tuple[Any, ...] = (field.annotation, *get_args(field.annotation))
    flag = [] if SecretStr in kinds else [f"--{name.replace('_', '-')}"]
    meaning, _, described_default = (field.description or "").partition(" (default: ")
    if not meaning:
        raise ValueError(f"The setting {name} needs a description.")
    if described_default or field.default in (None, ()) or field.default_factory:
        default = described_default.removesuffix(")")
    else:
        default = f"`{str(field.default).lower() if isinstance(field.default, bool) else field.default}`"
    choices = next((get_args(kind) for kind in kinds if get_origin(kind) is Literal), ())
    bounds = range_of(field.metadata)
    allowed = (
        f"One of {codes(choices)}." if choices else "" if bounds in ("", "at least 0", "over 0") else f"({bounds})"
    )
    spellings = "<br>".join(f"`{each}`" for each in (*flag, f"MUD_{name.upper()}", name))
    return spellings, default, f"{sentence(meaning, choices)} {allowed}"
