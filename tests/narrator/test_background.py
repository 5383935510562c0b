"""The model's work between turns: NPCs' reactions, and text that an author marked as generated."""

import asyncio
import json

import pytest

from mud.narrator.background import npc_reactions
from tests.support.scripted_model import prompt_of

GENERATED = """
items:
  buoy: {name: buoy, in: quay, description: A plain buoy., generated: true}
npcs:
  ferryman:
    name: ferryman
    in: quay
    topics:
      cargo: {text: Brandy under the nets., when: [{holding: pebble}], generated: true}
"""


async def settled(server):
    await asyncio.gather(*server.game.narrator.reactions._pending.values(), return_exceptions=True)


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def test_an_npc_reacts_to_a_gift_for_all_to_hear_and_not_again_at_once(server, ada, model):
    bo = await server.join("Bo")
    await bo.types("north")
    await ada.types("take pebble; north; take apple")
    model.replies = ["say A stone. How kind."]
    await ada.types("give pebble to marta")
    assert 'Marta says, "A stone. How kind."' in await bo.hears("How kind")
    await ada.types("give apple to marta")
    await settled(server)
    (request,) = model.requests
    assert "grey pebble" in prompt_of(request)
    assert "locket" not in prompt_of(request)


async def test_a_reaction_must_be_legal_true_and_within_budget(narrated, model, monkeypatch):
    monkeypatch.setattr(npc_reactions, "SECONDS_BETWEEN", 0)
    server = await narrated(npc_reactions_per_hour=4)
    ada = await server.join("Ada")
    await ada.types("take pebble; e; take crowbar; w; n; take all")
    model.replies = [
        "give brass key to Ada",
        "attack Ada",
        "emote hands Ada a brass key",
        "emote Marta nods.",
        "say No.",
    ]
    heard = ""
    for item in ("pebble", "crowbar", "apple", "lantern", "oilskin"):
        heard += await ada.types(f"give {item} to marta")
        await settled(server)
    heard += await ada.types("inventory")
    assert model.replies == ["say No."]
    assert "* Marta nods." in heard
    assert "key" not in heard
    assert "attack" not in heard


@pytest.mark.parametrize("line", ["/undo", "south"])
async def test_a_reaction_is_dropped_once_its_moment_has_gone(server, ada, model, line):
    async def late(_request):
        await moved_on.wait()
        return "say How kind."

    moved_on, model.replies = asyncio.Event(), [late]
    bo = await server.join("Bo")
    await bo.types("north")
    await ada.types("take pebble; north")
    await ada.types("give pebble to marta")
    await until(lambda: model.requests)
    await ada.types(line)
    moved_on.set()
    await settled(server)
    assert "How kind" not in await bo.types("look")


async def test_generated_text_is_made_once_and_the_authors_stands_until_then(narrated, model, saltmarsh_with):
    written = asyncio.Event()

    async def in_time(_request):
        await written.wait()
        return "<think>Hm.</think>The buoy wears a beard of weed."

    model.replies = [in_time]
    server = await narrated(world=saltmarsh_with(GENERATED))
    ada = await server.join("Ada")
    assert await ada.types("examine buoy") == "A plain buoy."
    written.set()
    await until((server.settings["data"] / "generated.json").exists)
    assert await ada.types("examine buoy") == "The buoy wears a beard of weed."
    await server.restart()
    ada = await server.join("Ada", "connect")
    assert await ada.types("examine buoy") == "The buoy wears a beard of weed."
    assert len(model.requests) == 1


async def test_a_generated_secret_waits_until_it_is_unlocked(narrated, model, saltmarsh_with):
    model.script = lambda request: "Spirits, below." if "Rewrite these words" in prompt_of(request) else model.PROSE
    server = await narrated(world=saltmarsh_with(GENERATED))
    ada, retold = await server.join("Ada"), server.game.engine.context.retold
    await ada.types("I whistle")
    await until(lambda: retold)
    assert "Brandy" not in json.dumps(model.requests)
    await ada.types("take pebble")
    await ada.types("I hum")
    await until(lambda: len(retold) == 2)
    assert await ada.types("ask ferryman about cargo") == "Spirits, below."
