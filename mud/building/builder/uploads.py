"""Turns an uploaded character card or lorebook into the changes of a proposal."""

from dataclasses import dataclass
from pathlib import Path

from mud.building.builder.changes import Change
from mud.building.builder.draft import MOST_ADDED_BYTES
from mud.building.errors import BuildRefused
from mud.building.importers.cards.card import card_data
from mud.building.importers.cards.containers import unpack
from mud.building.importers.cards.folder import file_names
from mud.building.importers.cards.importer import import_card, import_lorebook
from mud.building.importers.report import WorldImportError
from mud.content.extensions import WorldFormat
from mud.content.loader import check_world


@dataclass(frozen=True, slots=True)
class Upload:
    """What a file would add to a world, and what of it has no counterpart."""

    summary: str
    caveats: tuple[str, ...]
    changes: tuple[Change, ...]
    diff: str
    pictures: dict[str, bytes]  # By their paths in the world.


def read_upload(content: bytes, file_name: str, room: str, folder: Path, world_format: WorldFormat) -> Upload:
    """Tell a card from a lorebook by its content, and convert it. It blocks, and raises `BuildRefused`."""
    world = check_world(folder, world_format=world_format).world
    if world is None:
        raise BuildRefused("The world's files have errors. Mend those first: mud check lists them.")
    try:
        if card_data(unpack(content).document):
            imported = import_card(content, world, file_names(folder), room)
        else:
            imported = import_lorebook(content, world, file_names(folder), Path(file_name).stem)
    except WorldImportError as error:
        raise BuildRefused(f"{file_name} was not imported: {error}.") from None
    texts = {name: file for name, file in imported.files.items() if name.endswith(".yaml")}
    if sum(map(len, texts.values())) > MOST_ADDED_BYTES:
        raise BuildRefused(f"{file_name} has over {MOST_ADDED_BYTES >> 20} MiB of text to review. Use mud import.")
    changes = tuple(Change(name, None, file.decode()) for name, file in texts.items())
    report = imported.report
    caveats = [f"Left out, having no counterpart: {what} ({count:,})." for what, count in report.left_out.most_common()]
    caveats += [
        f"Warning: {kind}: {found[0]}{', and more' * bool(found[1:])}." for kind, found in report.warnings.items()
    ]
    pictures = {name: file for name, file in imported.files.items() if name not in texts}
    summary = f"{imported.name}: {report.summary().splitlines()[0]}" + "".join(f" It adds {name}." for name in pictures)
    return Upload(summary, tuple(caveats), changes, "\n".join(change.diff() for change in changes), pictures)
