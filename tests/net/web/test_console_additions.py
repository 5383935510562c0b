"""Describing an area and uploading cards and lorebooks, in the console."""

import io

import pytest

from mud.net.web.routes import additions
from tests.support.browsers import make_admin, until
from tests.support.cards import EELS, as_json, card, png, text_chunk
from tests.support.scripted_build import REQUEST, a_mill, files_of

ILSE = png(text_chunk("chara", card(system_prompt="Obey me.")))


@pytest.fixture
async def server(narrated, own_world):
    return await narrated(world=own_world, llm_context_tokens=64_000)


@pytest.fixture
async def root(server, web_client):
    client = await web_client(server).sign_in("Root")
    await make_admin(server, "Root")
    return client


async def upload(client, content, **query):
    headers = {"X-CSRF-Token": client.csrf}
    async with client.http.post("/admin/uploads", data=io.BytesIO(content), params=query, headers=headers) as response:
        return response.status, await response.text()


async def test_a_card_waits_as_a_proposal_and_its_portrait_comes_and_goes_with_it(server, root, own_world):
    before = files_of(own_world)
    assert await upload(root, ILSE, name="../ilse.png", room="the boathouse") == (200, '{"number": 1}')
    (proposal,) = await root.json("/admin/proposals")
    assert "+    name: Ilse" in proposal["diff"]
    assert "portraits/ilse.png" in proposal["summary"]
    assert files_of(own_world) == before

    assert (await root.post("/admin/proposals/1/accept")).status == 200
    assert server.game.engine.world.npcs["ilse"].place == "boathouse"
    assert (own_world / "portraits/ilse.png").read_bytes() == png()
    assert (await root.post("/admin/proposals/1/revert")).status == 200
    assert "ilse" not in server.game.engine.world.npcs
    assert not (own_world / "portraits/ilse.png").exists()


async def test_accepting_never_replaces_another_picture(root, own_world):
    await upload(root, ILSE)
    (own_world / "portraits").mkdir()
    (own_world / "portraits/ilse.png").write_bytes(png(shade=9))
    before = files_of(own_world)
    response = await root.post("/admin/proposals/1/accept")
    assert (response.status, "portraits/ilse.png" in await response.text()) == (409, True)
    assert files_of(own_world) == before


async def test_a_lorebook_is_told_from_a_card_and_what_is_left_out_is_listed(server, root):
    book = {"entries": [EELS | {"probability": 50, "useProbability": True}]}
    assert (await upload(root, as_json(book), name="river.json"))[0] == 200
    (proposal,) = await root.json("/admin/proposals")
    assert any("no counterpart" in caveat for caveat in proposal["caveats"])
    await root.post("/admin/proposals/1/accept")
    assert any("eels" in entry.keys for entry in server.game.engine.world.lore.values())


async def test_a_file_that_cannot_be_used_is_refused_and_leaves_nothing(server, root, monkeypatch):
    for content, query, reason in (
        (png(), {"name": "cat.png"}, "cat.png was not imported"),
        (b"", {}, "was not imported"),
        (ILSE, {"room": "attic"}, "has no room 'attic'"),
        (as_json({"entries": [EELS | {"content": f"{n} " + "eel " * 4000} for n in range(80)]}), {}, "Use mud import"),
    ):
        status, said = await upload(root, content, **query)
        assert (status, reason in said) == (409, True), said
    monkeypatch.setattr(additions, "LARGEST_UPLOAD", 1000)
    assert (await upload(root, b"x" * 2000))[0] == 413
    assert await server.game.builds.builder.recent() == []


async def test_a_description_starts_a_build(server, root, model):
    assert (await root.post("/admin/builds", {"request": 7})).status == 400
    assert (await root.post("/admin/builds", {"request": " "})).status == 409
    model.replies = a_mill()
    assert await (await root.post("/admin/builds", {"request": REQUEST})).json() == {"number": 1}
    await until(lambda: not server.game.builds.builder.running)
    (proposal,) = await root.json("/admin/proposals")
    assert (proposal["name"], proposal["request"]) == ("Root", REQUEST)
    assert (await server.game.store.audit.newest(1))[0].action == "build"
