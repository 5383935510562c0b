"""Nothing that is stored depends on the name of a module or a class, so code can be renamed freely."""

import ast
import json
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from mud.media.cache import key_for
from tests.support.browsers import until
from tests.support.scripted_media import ScriptedMedia, link_heard
from tests.support.scripted_model import ScriptedModel, action, prompt_of
from tests.support.server import SALTMARSH

ROOT = Path(__file__).parents[2]
PACKAGES = ("mud", "memory")
OBJECT_SERIALISERS = {"pickle", "_pickle", "cloudpickle", "dill", "joblib", "jsonpickle", "marshal", "shelve"}
REWRITTEN = "The buoy wears a beard of weed."
WORLD = 'format: 1\ntitle: Quay\nstart: quay\nstyle: "Terse, and it\'s “salty”."\n'
BUOY = "items:\n  buoy: {name: buoy, in: quay, description: A plain buoy., generated: true}\n"
QUAY = """
rooms:
  quay: {name: The Quay, description: Wet planks.}
npcs:
  ferryman:
    name: ferryman
    in: quay
    persona: Gruff.
    topics:
      cargo: {text: "Brandy, Zoë's own.", generated: true}
"""


def loaded_classes():
    modules = [module for name, module in sys.modules.items() if name.partition(".")[0] in PACKAGES]
    return {
        found
        for module in modules
        for found in vars(module).values()
        if isinstance(found, type) and found.__module__ == module.__name__
    }


@contextmanager
def every_class_renamed():
    attributes = ("__name__", "__qualname__", "__module__")
    names = [(found, attribute, getattr(found, attribute)) for found in loaded_classes() for attribute in attributes]
    try:
        for found, attribute, name in names:
            setattr(found, attribute, f"{name}_renamed")
        yield
    finally:
        for found, attribute, name in names:
            setattr(found, attribute, name)


@pytest.fixture
async def model():
    async with ScriptedModel() as scripted:
        scripted.script = lambda request: REWRITTEN if "A plain buoy." in prompt_of(request) else scripted.PROSE
        yield scripted


@pytest.fixture
async def media():
    async with ScriptedMedia() as scripted:
        yield scripted


@pytest.fixture
async def played(site, model, media, tmp_path):
    """A stopped server whose data folder has a database, a save, memories, exports and every cache."""
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    (world / "areas/buoy.yaml").write_text(BUOY)
    narrator = {"narrator": "api", "llm_url": model.url, "llm_model": "scripted", "npc_reactions_per_hour": 0}
    server = await site(world=world, image_url=media.url, image_model="painter", **narrator)
    await until((tmp_path / "data/generated.json").exists)
    ada = await server.join("Ada")
    await ada.types("/image on")
    server.picture = await link_heard(ada, "Picture of The Quay")
    await ada.types("/image off")
    model.replies = [action("take pebble"), "It is cool, like a porcupine's nose."]
    await ada.types("I scoop up whatever is lying here")
    for line in ("/save quay", "drop pebble", "/transcript"):
        await ada.types(line)
    await server.stop()
    return server


def test_no_source_file_imports_a_serialiser_that_stores_class_names():
    imported = set()
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module or ""] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                imported |= {(name.partition(".")[0], path) for name in names}
    assert any(name == "json" for name, _path in imported)
    assert [(name, path) for name, path in imported if name in OBJECT_SERIALISERS] == []


async def test_no_stored_file_names_a_module_or_holds_an_objects_repr(played):
    modules = [re.escape(name) for name in sys.modules if name.startswith(("mud.", "memory."))]
    reprs = [rf"{found.__name__}\(\w+=" for found in loaded_classes()]
    pattern = re.compile(rf"\b(?:{'|'.join([*modules, *reprs])})".encode())
    stored = {path.name: path.read_bytes() for path in played.settings["data"].rglob("*") if path.is_file()}
    assert {"hearthwick.db", "world.cache", "generated.json", "token-usage.json", "MEMORY.md"} <= stored.keys()
    assert {name: found for name, content in stored.items() if (found := pattern.findall(content))} == {}


async def test_a_game_and_its_caches_survive_renaming_every_class(played, model, media):
    world_cache = played.settings["data"] / "world.cache"
    cached = world_cache.read_bytes()
    asked, drawn = len(model.requests), len(media.prompts)
    with every_class_renamed():
        await played.start()
        ada = await played.join("Ada", "connect")
        assert await ada.types("examine buoy") == REWRITTEN
        assert "Undone" in await ada.types("/undo")
        await ada.types("drop pebble")
        await ada.types("/load quay")
        assert "pebble" in await ada.types("inventory")
        assert "porcupine" in await ada.types("/history")
        await ada.types("/image on")
        assert await link_heard(ada, "Picture of The Quay") == played.picture
        await played.stop()
    assert (len(model.requests), len(media.prompts)) == (asked, drawn)
    assert world_cache.read_bytes() == cached


async def test_text_that_0_1_0_generated_is_still_found(serve, model, tmp_path):
    (tmp_path / "world/areas").mkdir(parents=True)
    (tmp_path / "world/world.yaml").write_text(WORLD, encoding="utf-8")
    (tmp_path / "world/areas/quay.yaml").write_text(QUAY + BUOY, encoding="utf-8")
    (tmp_path / "data").mkdir()
    (tmp_path / "data/generated.json").write_text(
        json.dumps({"78d3c4c7d79baf85": "A red buoy.", "745f78ad6a76735c": "Spirits."})
    )
    server = await serve(world=tmp_path / "world", narrator="api", llm_url=model.url, llm_model="scripted")
    ada = await server.join("Ada")
    assert await ada.types("examine buoy") == "A red buoy."
    assert await ada.types("ask ferryman about cargo") == "Spirits."


def test_media_that_0_1_0_cached_keeps_its_key():
    assert key_for("@ada", "painter", "Zoë's quay") == "057f37d77acd9e1e-0920b906ebbf6c55d0fc8cf984683c48"
