import pytest

from mud.content.loader import load_world
from tests.support.command import mud
from tests.support.scripted_build import DONE, PLAN
from tests.support.scripted_model import call


@pytest.mark.parametrize("state", ["new", "empty", "with its data"])
async def test_a_world_is_built_from_nothing(model, flags, tmp_path, state):
    folder = tmp_path / "old-mill"
    if state != "new":
        (folder / ".git").mkdir(parents=True)
    if state == "with its data":
        flags["data"] = folder / "data"
        flags["data"].mkdir()
    edits = [
        call("edit_file", path="areas/start.yaml", old="The Start", new="The Mill"),
        call("write_file", path="playtests/mill.txt", content="> look\nThe Mill\n"),
    ]
    model.replies = [PLAN, edits, DONE]
    status, said = await mud("build", "a mill", "--yes", **flags | {"world": folder})
    assert status == 0, said
    world = load_world(folder)
    assert (world.settings.title, world.rooms[world.settings.start].name) == ("Old Mill", "The Mill")


async def test_nothing_is_written_among_other_files_or_without_a_model(flags, tmp_path):
    (folder := tmp_path / "letters").mkdir()
    assert "needs a capable model" in (await mud("build", "a mill", world=folder, data=flags["data"]))[1]
    (folder / "to-ada.txt").touch()
    assert "has no world.yaml" in (await mud("build", "a mill", **flags | {"world": folder}))[1]
    assert [path.name for path in folder.iterdir()] == ["to-ada.txt"]
