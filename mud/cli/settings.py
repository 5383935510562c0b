"""Reads settings. A flag overrides its `MUD_` variable, which overrides its key in `mud.toml`."""

import argparse
import difflib
import os
import tomllib
import typing
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, SecretStr, ValidationError
from pydantic.fields import FieldInfo

from mud.agent.local.settings import LocalSettings
from mud.agent.settings import ApiSettings
from mud.api.loader import is_file_name
from mud.building.builder.settings import BuilderSettings
from mud.character_memory.settings import MemorySettings
from mud.cli.failure import Failure
from mud.cli.logs import LogSettings
from mud.content.loader import settings_paths, starter_world_folder
from mud.media.settings import MediaSettings
from mud.narrator.settings import NarratorSettings
from mud.net.web.settings import WebSettings
from mud.retention.settings import RetentionSettings
from mud.session.auth.admission import Admission, AdmissionSettings
from mud.session.limits import LimitSettings
from mud.store import StoreSettings

DEFAULT_FILE = Path("mud.toml")
LARGEST_FILE = 100_000
WORLD_IN_DATA = "world"  # Where `mud restore` puts a world.

Port = Annotated[int, Field(ge=0, le=65535)]


class GameSettings(BaseModel):
    """The world, the data folder and the kind of narrator."""

    world: Path = Field(
        default_factory=starter_world_folder,
        description="the world (default: the starter world, or DATA/world if a world is there)",
    )
    data: Path = Field(Path("data"), description="the folder for the database and the SSH host key")
    plugins: str | None = Field(
        None, description="plug-ins to load: .py files, modules or installed names, with commas"
    )
    change_world: bool = Field(False, description="move a stored game's characters into a different world")
    narrator: Literal["auto", "api", "local", "off"] = Field(
        "auto", description="auto is api where a provider or URL is set, else local where installed, else off"
    )


class PortSettings(BaseModel):
    """The address and ports to listen on."""

    host: str = Field("127.0.0.1", min_length=1, description="the address to listen on; 0.0.0.0 lets others in")
    telnet_port: Port = Field(4000, description="0 turns telnet off")
    ssh_port: Port = Field(4022, description="0 turns SSH off")
    web_port: Port = Field(4080, description="the browser client and admin console; 0 turns them off")
    tls_port: Port = Field(0, description="telnet over TLS; 0 is off")
    tls_cert: Path | None = Field(None, description="the PEM certificate, or chain, for --tls-port")
    tls_key: Path | None = Field(None, description="its private key, if that is in another file")


# Pydantic lists the last base's fields first.
class Settings(
    LogSettings,
    LimitSettings,
    MemorySettings,
    MediaSettings,
    NarratorSettings,
    BuilderSettings,
    LocalSettings,
    ApiSettings,
    RetentionSettings,
    StoreSettings,
    AdmissionSettings,
    WebSettings,
    PortSettings,
    GameSettings,
):
    """Every package's settings in one model."""

    @property
    def reachable_host(self) -> str:
        return "localhost" if self.host in ("0.0.0.0", "::") else self.host

    @property
    def web_address(self) -> str:
        """The URL of the front page, with a trailing slash."""
        host = f"[{self.reachable_host}]" if ":" in self.reachable_host else self.reachable_host
        return f"{self.web_origin or f'http://{host}:{self.web_port}'}/"

    @property
    def admission(self) -> Admission:
        return Admission(self.registration, self.guests == "on", self.web_address if self.web_port else None)


_SERVER_ONLY = {
    name
    for group in (PortSettings, WebSettings, AdmissionSettings, LimitSettings, LogSettings)
    for name in group.model_fields
} - {"no_throttle", "longest_line", "saves_per_player", "marks_per_room"}
GAME_SETTINGS = tuple(name for name in Settings.model_fields if name not in _SERVER_ONLY)


class _SettingSource(NamedTuple):
    """A setting's value, and the flag, variable or key that gave it."""

    name: str
    value: object
    source: str


def add_settings(parser: argparse.ArgumentParser, *names: str) -> None:
    """Give the parser these settings' flags, and `--config`."""
    parser.add_argument("--config", metavar="FILE", help=f"a file of settings (default: {DEFAULT_FILE}, if present)")
    for name in names:
        field = Settings.model_fields[name]
        if _has_type(field, SecretStr):  # Anyone on the machine can read a command line.
            continue
        if field.description is None:
            parser.add_argument(_flag(name), help=argparse.SUPPRESS)
            continue
        shown = field.description.replace("%", "%%")
        if _has_type(field, bool):
            parser.add_argument(_flag(name), action="store_true", default=None, help=shown)
            continue
        if isinstance(field.default, str | int | float | Path):
            shown += f" (default: {field.default})"
        parser.add_argument(_flag(name), metavar=_metavar(name, field), help=shown)


def read_settings(arguments: argparse.Namespace, environment: Mapping[str, str] = os.environ) -> Settings:
    """Merge and validate the file, the variables and the flags. A `Failure` names the source of a bad value."""
    file = settings_file(arguments, environment)
    weakest_first = (*(_from_file(file) if file else ()), *_from_environment(environment), *_from_flags(arguments))
    given = {setting.name: setting for setting in weakest_first}
    try:
        settings = Settings.model_validate({name: _normalize(name, setting.value) for name, setting in given.items()})
    except ValidationError as error:
        # Pydantic's own message quotes the value, which may be a key.
        problem = error.errors()[0]
        source = given[str(problem["loc"][0])].source if problem["loc"] else "Settings"
        raise Failure(f"{source}: {problem['msg']}.") from None
    with suppress(OSError):  # Whatever uses an unreadable data folder says so.
        if "world" not in given and settings_paths(settings.data / WORLD_IN_DATA):
            settings.world = settings.data / WORLD_IN_DATA
    return settings


def settings_file(arguments: argparse.Namespace, environment: Mapping[str, str] = os.environ) -> Path | None:
    if named := arguments.config or environment.get("MUD_CONFIG"):
        return Path(named).expanduser()
    return DEFAULT_FILE if DEFAULT_FILE.exists() else None


def _from_flags(arguments: argparse.Namespace) -> Iterator[_SettingSource]:
    for name in Settings.model_fields:
        if (value := getattr(arguments, name, None)) is not None:
            yield _SettingSource(name, value, _flag(name))


def _from_environment(environment: Mapping[str, str]) -> Iterator[_SettingSource]:
    for name in Settings.model_fields:
        variable = f"MUD_{name.upper()}"
        if value := environment.get(variable, "").strip():
            yield _SettingSource(name, value, variable)


def _from_file(path: Path) -> Iterator[_SettingSource]:
    for key, value in _read_table(path).items():
        name = key.lower().replace("-", "_")
        if name not in Settings.model_fields:
            close = difflib.get_close_matches(name, Settings.model_fields, n=1)
            hint = f"Did you mean {close[0]}?" if close else "`mud serve --help` lists them."
            if isinstance(value, dict):
                hint = "Settings go at the top of the file, under no [heading]."
            raise Failure(f"{path}: there is no setting called {key}. {hint}")
        if isinstance(value, str) and _has_type(Settings.model_fields[name], Path):
            value = path.parent / Path(value).expanduser()  # The file means the same from any working folder.
        elif isinstance(value, list) and all(isinstance(part, str) for part in value):
            value = ",".join(value)
        if name == "plugins" and isinstance(value, str):
            sources = map(str.strip, value.split(","))
            value = ",".join(str(path.parent / Path(s).expanduser()) if is_file_name(s) else s for s in sources)
        yield _SettingSource(name, value, f"{key} in {path}")


def _read_table(path: Path) -> dict[str, object]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise Failure(f"{path} is over {LARGEST_FILE} bytes, which is too large for settings.")
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise Failure(f"Can't read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise Failure(f"{path} is not UTF-8. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise Failure(f"{path} is not valid TOML: {error}.") from None


def _normalize(name: str, value: object) -> object:
    field = Settings.model_fields[name]
    if isinstance(value, str) and _has_type(field, Path):
        return Path(value).expanduser()
    return value.lower() if isinstance(value, str) and _choices(field) else value


def _has_type(field: FieldInfo, kind: type) -> bool:
    return kind in (field.annotation, *typing.get_args(field.annotation))


def _choices(field: FieldInfo) -> tuple[str, ...]:
    kinds = (field.annotation, *typing.get_args(field.annotation))
    return next((typing.get_args(kind) for kind in kinds if typing.get_origin(kind) is Literal), ())


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _metavar(name: str, field: FieldInfo) -> str:
    if _has_type(field, Path):
        return "PATH"
    if _has_type(field, int) or _has_type(field, float):
        return "N"
    return "|".join(_choices(field)) or name.rpartition("_")[2].upper()
