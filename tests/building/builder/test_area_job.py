import pytest

from mud.agent.model import Fault, ModelError, Priority
from mud.building.builder.builds import Builder
from mud.building.builder.events import StepBegan
from mud.building.builder.settings import BuilderSettings
from mud.content.loader import load_world
from tests.support.command import mud
from tests.support.scripted_build import files_of
from tests.support.scripted_writer import ScriptedLines


async def describe(world, model, request, observer=None):
    builder = Builder(world, world.parent / "data", BuilderSettings(), model, None, is_embedded=True)
    builder.observers += [observer] if observer else []
    return builder, await builder.running[await builder.start(request, "Ada")]


async def test_the_embedded_model_adds_an_area_where_it_was_asked_for(world):
    before, rooms, steps, model = files_of(world), set(load_world(world).rooms), [], ScriptedLines()
    builder, proposal = await describe(
        world, model, "a mill east of the boathouse", lambda _, event: steps.append(event)
    )
    assert (proposal.status, proposal.caveats) == ("pending", ())
    assert "east of The Boathouse" in proposal.summary
    assert any(isinstance(step, StepBegan) and step.percent > 50 for step in steps)
    assert {request.priority for request in model.requests} == {Priority.BACKGROUND}
    assert files_of(world) == before

    await builder.decide("accept", proposal.number, "Ada")
    grown = load_world(world)
    assert grown.rooms[grown.rooms["boathouse"].exits["east"].to].exits["west"].to == "boathouse"
    assert 6 <= len(set(grown.rooms) - rooms) <= 8
    assert " end:" not in proposal.diff
    assert (await mud("playtest", world))[0] == 0


async def test_two_areas_with_the_same_names_share_a_world(world):
    for _area in range(2):
        builder, proposal = await describe(world, ScriptedLines(lambda _line, _is_name: ""), "anything")
        (caveat,) = proposal.caveats
        assert "stock text" in caveat
        await builder.decide("accept", proposal.number, "Ada")
    assert (await mud("playtest", world))[0] == 0


@pytest.mark.parametrize(
    "room",
    [
        "hall:\r\n    name: Hall  # Mine.\r\n",
        "hall:\n      name: Hall\n      exits:\n          n: hall  # Mine.\n",
        "hall:\n    name: Hall\n    exits: {north: hall}  # Mine.\n",
        "hall: {name: Hall, exits: {north: hall}}  # Mine.\n",
    ],
)
async def test_the_exit_is_added_however_the_room_is_written(tmp_path, room):
    (tmp_path / "world/areas").mkdir(parents=True)
    (tmp_path / "world/world.yaml").write_text("format: 1\ntitle: Mine\nstart: hall\n")
    (file := tmp_path / "world/areas/mine.yaml").write_bytes(f"rooms:\n  {room}".encode())
    builder, proposal = await describe(tmp_path / "world", ScriptedLines(), "a cave to the south")
    assert proposal.caveats == ()
    await builder.decide("accept", proposal.number, "Ada")
    assert "south" in load_world(tmp_path / "world").rooms["hall"].exits
    assert "# Mine." in file.read_text()


async def test_a_model_that_is_still_loading_fails_the_build(world):
    def loading(_line, _is_name):
        raise ModelError(Fault.LOADING)

    _builder, proposal = await describe(world, ScriptedLines(loading), "a mill")
    assert (proposal.status, proposal.caveats) == ("failed", ("The model failed (loading).",))
