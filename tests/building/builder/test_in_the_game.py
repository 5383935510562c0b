import asyncio

import pytest

from mud.building.builder.proposals import ProposalStore
from tests.support.browsers import until
from tests.support.clients import PASSWORD
from tests.support.command import mud
from tests.support.scripted_build import (
    DONE,
    JOIN,
    MILL,
    PLAN,
    REQUEST,
    WRITE_WALK,
    a_mill,
    files_of,
    results_in,
)
from tests.support.scripted_model import Answer, call, prompt_of
from tests.support.staff import appoint


@pytest.fixture
async def server(serve, flags):
    return await serve(narrator="api", **{name: value for name, value in flags.items() if name != "data"})


async def test_a_model_makes_a_mistake_reads_the_error_mends_it_and_the_area_goes_live(server, model, world):
    def mend(request):
        error = "areas/mill.yaml:6: error: there is no room 'boathuose'; did you mean 'boathouse'?"
        assert results_in(request)[-1] == error
        wrong, right = error.split("'")[1::2]
        return call("edit_file", path="areas/mill.yaml", old=wrong, new=right)

    mistake = call("write_file", path="areas/mill.yaml", content=MILL.replace("boathouse", "boathuose"))
    model.replies = [call("read_file", path="areas/harbour.yaml"), PLAN, [mistake, JOIN], call("check"), mend]
    model.replies += [call("check"), WRITE_WALK, call("playtest", path="playtests/mill.txt"), DONE]
    ada, bo, cy = await appoint(server, "Ada"), await appoint(server, "Bo", "builder"), await server.join("Cy")
    await cy.types("east")
    before = files_of(world)

    assert "Build 1 has begun" in await bo.types(f"/build {REQUEST}")
    await ada.hears("Build 1, for Bo, waits for an admin")
    assert "passed, 4 commands" in results_in(model.requests[-1])[-1]
    assert "+      east: mill" in (await bo.types("/build show 1")).splitlines()
    assert "Only an admin" in await bo.types("/build accept 1")
    assert files_of(world) == before

    assert "1. accepted, for Bo" in await ada.types("/build accept 1")
    assert "The Haunted Mill" in await cy.types("east")
    assert "The miller sighs" in await cy.types("stop wheel")
    assert (await mud("playtest", world))[0] == 0

    assert "1. reverted" in await ada.types("/build revert 1")
    assert "The Quay" in await cy.types("look")
    after = files_of(world)
    assert b"build 1 reverted by Ada" in after.pop("HISTORY.md")
    assert after == before
    entries = await server.game.store.audit.newest(3)
    assert [(each.actor, each.action) for each in entries] == [("Bo", "build"), ("Ada", "accept"), ("Ada", "revert")]


async def test_a_build_carries_on_without_its_admin_and_waits_through_a_restart(server, model, world):
    has_left, (plan, *rest) = asyncio.Event(), a_mill()

    async def slowly(_request):
        await has_left.wait()
        return plan

    model.replies, before = [slowly, *rest], files_of(world)
    ada = await appoint(server, "Ada")
    await ada.types(f"/build {REQUEST}")
    assert "under way" in await ada.types("/build another")
    ada.send("/quit")
    await ada.last_words()
    has_left.set()
    await asyncio.wait(server.game.builds.builder.running.values())
    await server.restart()
    ada = await server.join("Ada", "connect")
    assert f"1. pending, for Ada: {REQUEST}" in await ada.types("/build")
    assert "1. rejected" in await ada.types("/build reject 1")
    assert "Build 1 is rejected" in await ada.types("/build accept 1")
    assert "no finished build" in await ada.types("/build show 7")
    assert files_of(world) == before


async def test_subcommands_take_several_builds_and_a_slip_starts_none(server, model):
    ada, builder = await appoint(server, "Ada"), server.game.builds.builder
    for _build in range(2):
        model.replies = a_mill()
        await ada.types(f"/build {REQUEST}")
        await until(lambda: not builder.running)
    asked = len(model.requests)
    assert "/build reopen N" in await ada.types("/build help")
    assert "No build was started" in await ada.types("/build accept the first one")
    rejected = await ada.types("/build reject 1 7 2")
    assert all(words in rejected for words in ("1. rejected", "Build 7 is left as it was", "2. rejected"))
    assert "No build is waiting" in await ada.types("/build accept all")
    assert "2. pending" in await ada.types("/build reopen 2")
    assert "2. accepted" in await ada.types("/build accept all")
    assert "Only one that is rejected can be reopened" in await ada.types("/build reopen 2")
    assert (len(model.requests), builder.running) == (asked, {})


async def test_a_build_is_stopped_by_its_builder_an_admin_or_the_server(server, model):
    model.script = Answer("Hmm", stall=True)
    bo, cy = await appoint(server, "Bo", "builder"), await appoint(server, "Cy", "builder")
    await bo.types(f"/build {REQUEST}")
    assert "Only an admin" in await cy.types("/build stop 1")
    assert "Build 1 is stopped" in await bo.types("/build stop")
    await bo.types(f"/build {REQUEST}")
    await server.restart()
    assert "It was stopped" in await (await server.join("Bo", "connect")).types("/build show 2")


async def test_an_area_is_fitted_to_a_player_who_is_away(server, model, flags):
    ada, bo = await appoint(server, "Ada"), await server.join("Bo")
    character = (await server.game.store.accounts.find("Bo")).character
    server.game.memories[character].memory.set_fact("player.tastes", "Bo loves riddles.")
    for line in ("east", "take crowbar", "wield crowbar"):
        await bo.types(line)
    bo.send("/quit")
    await bo.last_words()
    assert "needs the name of an account" in await ada.types("/build a den --for Nobody")
    await ada.types("/build a den --for bo")
    await ada.hears("Build 1 failed")
    await mud("build", "a den", "--for", "BO", **flags)
    for request in (model.requests[0], model.requests[-1]):
        for part in (
            "Bo is level 1, with 20 hp, and is in boathouse",
            "equipment: crowbar",
            "loves riddles",
            '- crowbar: {"',
        ):
            assert part in prompt_of(request)


async def test_without_an_api_the_builder_says_what_it_needs(serve, world, tmp_path):
    ada = await appoint(await serve(), "Ada")
    assert "needs a capable model" in await ada.types("/build a mill")
    status, said = await mud("build", "a mill", world=world, data=tmp_path / "data")
    assert (status, "needs a capable model" in said) == (1, True)


async def test_a_build_at_the_console_goes_live_in_a_running_game(server, model, flags):
    ada = await appoint(server, "Ada")
    model.replies = a_mill()
    status, said = await mud("build", REQUEST, **flags)
    assert (status, "+++ b/areas/mill.yaml" in said, "mud build --accept 1" in said) == (0, True, True)
    assert "1. pending, for (console)" in await ada.types("/build")
    assert "Did you mean `mud build --accept 1`" in (await mud("build", "accept", "1", **flags))[1]
    assert (await mud("build", "--accept", "1", **flags))[0] == 0
    await ada.hears("The world has been reloaded")
    assert "The Haunted Mill" in await ada.types("/goto mill")
    assert "(console) accept build 1" in await ada.types("/audit")


async def test_yes_accepts_only_what_has_no_caveats(model, flags, world):
    plan, (*writing, _playtest), done = a_mill()
    model.replies = [plan, writing, done]
    assert (await mud("build", REQUEST, "--yes", **flags))[0] == 1
    assert not (world / "areas/mill.yaml").exists()
    model.replies = a_mill()
    assert (await mud("build", REQUEST, "--yes", **flags))[0] == 0
    assert (world / "areas/mill.yaml").read_text() == MILL


async def test_a_build_that_a_crash_cut_short_is_reported_and_one_under_way_elsewhere_is_not(server, world, flags):
    await appoint(server, "Ada")
    crashed, elsewhere = ProposalStore(world, flags["data"]), ProposalStore(world, flags["data"])
    crashed.begin("Ada", "add a lighthouse")
    under_way = elsewhere.begin("Bo", "add a pier")
    crashed._begun.pop(1).close()  # As the death of its process does.
    await server.restart()
    assert any("Build 1, for Ada, failed. It was cut short by a crash" in line for line in server.console)
    ada = await server.connect()
    assert "Build 1 failed. It was cut short by a crash" in await ada.types(f"connect Ada {PASSWORD}")
    listed = await ada.types("/build")
    assert "1. failed, for Ada: add a lighthouse" in listed
    assert "pier" not in listed
    elsewhere.save(under_way)
