import re
from pathlib import Path

from mud.content.definitions import Area
from mud.content.field_types import ListOf, MapOf, Scalar, keys_of
from mud.content.loader import check_world
from mud.content.world import WorldSettings

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "guides/write-a-world.md").read_text(encoding="utf-8")
REFERENCE = (DOCS / "reference/world-format.md").read_text(encoding="utf-8")


def test_the_examples_make_a_sound_world(tmp_path):
    settings, *areas = re.findall(r"```yaml\n(.*?)```", GUIDE, flags=re.DOTALL)
    (tmp_path / "world.yaml").write_text(settings)
    (tmp_path / "areas").mkdir()
    for number, area in enumerate(areas):
        (tmp_path / f"areas/{number}.yaml").write_text(area)
    report = check_world(tmp_path)
    assert (report.errors, report.warnings, report.counts["rooms"]) == ([], [], 2)


def test_every_key_is_documented():
    keys, seen, waiting = set(), set(), [Area, WorldSettings]
    while waiting:
        shape = waiting.pop()
        if isinstance(shape, ListOf | MapOf):
            waiting.append(shape.entry)
        elif not isinstance(shape, Scalar) and shape not in seen:
            seen.add(shape)
            keys.update(keys_of(shape))
            waiting += keys_of(shape).values()
    in_code_spans = " ".join(re.findall(r"`([^`\n]+)`", REFERENCE))
    assert keys - set(re.findall(r"\w+", in_code_spans)) == set()
