"""Worlds of one area file, written out in the test that uses them."""

from textwrap import dedent

from mud.content.loader import load_world


def write_world(folder, area, title="Test", settings=""):
    """Write a world that starts in the room `hall`, and return its folder."""
    (folder / "areas").mkdir(parents=True, exist_ok=True)
    (folder / "world.yaml").write_text(f"format: 1\ntitle: {title}\nstart: hall\n{settings}")
    (folder / "areas/area.yaml").write_text(dedent(area))
    return folder


def world_of(folder, area, settings=""):
    return load_world(write_world(folder, area, settings=settings))
