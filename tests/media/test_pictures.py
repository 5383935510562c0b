import json
import shutil

import pytest

from tests.support.browsers import until
from tests.support.scripted_media import PNG, downloaded, failure, link_heard, settled
from tests.support.scripted_model import action, call, tools_of
from tests.support.server import SALTMARSH


async def test_each_place_is_drawn_once_for_everyone_and_across_restarts(media_server, api):
    server = await media_server()
    ada, bram = await server.join("Ada"), await server.join("Bram")
    assert "Pictures are on" in await ada.types("/image ON")
    quay = await link_heard(ada, "Picture of The Quay")
    assert await downloaded(quay) == ("image/png", PNG)
    await ada.types("north")
    assert await link_heard(ada, "Picture of The Drowned Bell") != quay
    await bram.types("east")
    await bram.types("west")
    await settled(server)
    assert b"Picture" not in bram.received

    await server.restart()
    ada = await server.join("Ada", "connect")
    await ada.types("south")
    assert await link_heard(ada, "Picture of The Quay") == quay
    assert len(api.prompts) == 2 and "Wet planks" in api.prompts[0] and "Low beams" in api.prompts[1]


async def test_a_scene_that_has_not_changed_is_not_shown_again(media_server):
    server = await media_server()
    ada = await server.join("Ada")
    await ada.types("/set image on")
    await ada.gets("Picture of The Quay")
    for line in ("take pebble", "look", "/image off", "north", "look"):
        await ada.types(line)
        await settled(server)
    assert ada.received.count(b"Picture of") == 1


async def test_play_goes_on_while_a_picture_is_made_and_only_the_last_place_is_shown(media_server, api):
    server = await media_server()
    ada = await server.join("Ada")
    api.answering.clear()
    await ada.types("/image on")
    await until(lambda: api.prompts)
    for line in ("north", "south", "east"):
        assert "Exits" in await ada.types(line)
    api.answering.set()
    await ada.gets("Picture of The Boathouse")
    assert ada.received.count(b"Picture of") == 1
    await ada.types("west")
    await ada.gets("Picture of The Quay")
    assert len(api.prompts) == 2


@pytest.mark.parametrize("setting", ["on", "off"])
async def test_pictures_that_were_asked_for_come_wherever_the_player_goes(media_server, api, setting):
    server = await media_server()
    ada = await server.join("Ada")
    api.answering.clear()
    for line in (f"/image {setting}", "/image", "/image", "/image pebble", "north"):
        await ada.types(line)
    api.answering.set()
    await settled(server)
    await ada.types("look")
    shown = [ada.received.count(f"Picture of {name}".encode()) for name in ("The Quay", "grey pebble", "The Drowned")]
    assert shown == [1, 1, setting == "on"]


async def test_only_so_many_pictures_are_promised_and_turning_them_off_drops_them(media_server, api, monkeypatch):
    monkeypatch.setattr("mud.media.delivery.MOST_PROMISED", 1)
    server = await media_server()
    ada = await server.join("Ada")
    api.answering.clear()
    await ada.types("/image")
    assert "Ask again when one has come" in await ada.types("/image pebble")
    await ada.types("/image off")
    api.answering.set()
    await settled(server)
    await ada.types("look")
    assert b"Picture of" not in ada.received


async def test_two_who_want_the_same_picture_share_one_request(media_server, api):
    server = await media_server()
    ada, bram = await server.join("Ada"), await server.join("Bram")
    api.answering.clear()
    await ada.types("/image")
    await until(lambda: api.prompts)
    await bram.types("/image")
    await ada.types("/quit")
    api.answering.set()
    await bram.gets("Picture of The Quay")
    assert len(api.prompts) == 1


@pytest.mark.parametrize("name", ["locket", "iron key", "Bram", "me", "marta", "all", "the", "it", "9999.chest"])
async def test_only_authored_things_in_sight_can_be_pictured(media_server, api, name):
    server = await media_server()
    ada, bram = await server.join("Ada"), await server.join("Bram")
    await bram.types("east")
    await ada.types("east")
    assert "nothing like that" in await ada.types(f"/image {name}")
    await ada.types("/image the Chest")
    await ada.gets("Picture of sea chest")
    assert [prompt.partition("\n\n")[2] for prompt in api.prompts] == ["sea chest. Its hinges are green."]


async def test_a_prompt_has_no_locked_passage_dark_room_or_words_of_players_and_models(
    media_server, api, model, tmp_path
):
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    area = next(file for file in (world / "areas").iterdir() if "Wet planks" in file.read_text())
    secret = "    also: [{when: [{flag: trusted}], text: A smugglers' hatch lies open.}]\n"
    text = area.read_text().replace("    name: The Quay\n", f"    name: The Quay\n{secret}")
    area.write_text(text.replace("    name: The Boathouse\n", "    name: The Boathouse\n    dark: true\n"))
    server = await media_server(world=world, image_style="Woodcut.")
    ada, bram = await server.join("Ada"), await server.join("Bram")
    mark, detail = call("leave_mark", text="Chalk spells zebra."), call("add_detail", name="weed", text="It is zebra.")
    model.replies = [[mark, detail], "Done."]
    await bram.types("scrawl something in chalk")
    await bram.types("tell ada the word is zebra")
    await ada.hears("the word is zebra")
    assert "Chalk spells zebra" in await ada.types("look") and "It is zebra" in await ada.types("x weed")
    assert "nothing like that" in await ada.types("/image weed")
    await ada.types("/image on")
    await ada.gets("Picture of The Quay")
    await ada.types("east")
    assert "nothing like that" in await ada.types("/image")
    await settled(server)
    assert api.prompts == [
        "Woodcut. Put no lettering in the picture.\n\nThe Quay. Wet planks run out over black water. "
        "An inn leans to the north, and a boathouse sags to the east."
    ]


async def test_the_narrator_chooses_a_subject_which_is_drawn_after_its_turn(media_server, api, model):
    server = await media_server()
    ada = await server.join("Ada")
    await ada.types("/image on")
    await ada.gets("Picture of The Quay")

    def last_round(request):
        return f"She looks up, {len(api.prompts)} picture in."

    made_up = call("show_picture", name="Osric Vane rowing to the wreckers")
    model.replies = [[action("north"), made_up, call("show_picture", name="innkeeper")], last_round]
    assert "1 picture in" in await ada.types("wander in and size up whoever runs the place")
    await ada.gets("Picture of Marta")
    assert "Nothing of that name" in json.dumps(model.requests[1]["messages"])
    assert api.prompts[1].endswith("\n\nMarta. The innkeeper dries a mug that is already dry.")


async def test_the_tool_is_offered_only_when_it_can_work(media_server, api, model):
    async def is_offered():
        model.replies = [lambda request: f"Offered: {'show_picture' in tools_of(request)}."]
        return "Offered: True" in await ada.types("hum a shanty")

    server = await media_server()
    ada = await server.join("Ada")
    assert not await is_offered()
    await ada.types("/image on")
    await ada.gets("Picture of")
    assert await is_offered()
    api.replies = [failure(503, "down")]
    await ada.types("north")
    await ada.gets("No picture could be made")
    assert not await is_offered()

    await server.restart(image_url=None, image_model=None)
    ada = await server.join("Ada", "connect")
    assert not await is_offered()
    assert "makes no pictures" in await ada.types("/image on")


async def test_pictures_stop_short_of_the_budget_and_leave_the_rest_to_the_narrator(media_server, api, model):
    server = await media_server(no_throttle=False, budget_player_tokens=100_000, image_tokens=40_000)
    ada = await server.join("Ada")
    await ada.types("/image on")
    await ada.gets("Picture of The Quay")
    await ada.types("north")
    await ada.gets("Picture of The Drowned Bell")
    await ada.types("/image apple")
    await ada.gets("no room for new pictures")
    await ada.types("south")
    await ada.gets("Picture of The Quay")
    assert model.PROSE in await ada.types("hum a shanty")
    assert "show_picture" not in tools_of(model.requests[0]) and len(api.prompts) == 2


async def test_the_budget_holds_with_no_narrator_and_across_a_restart(media_server, api):
    settings = {"narrator": "off", "llm_url": None, "llm_model": None, "no_throttle": False}
    server = await media_server(**settings, budget_server_tokens=10_000)
    ada = await server.join("Ada")
    await ada.types("/image")
    await ada.gets("Picture of The Quay")
    await server.restart()
    bram = await server.join("Bram")
    await bram.types("/image pebble")
    await bram.gets("no room for new pictures")
    assert len(api.prompts) == 1


async def test_beyond_the_queue_a_picture_is_refused_at_once(media_server, api, monkeypatch):
    monkeypatch.setattr("mud.media.backends.openai_api.ImagesApi.slots", 1)
    monkeypatch.setattr("mud.media.generator.MOST_JOBS_A_SLOT", 2)
    server = await media_server()
    ada, bram, cole = [await server.join(name) for name in ("Ada", "Bram", "Cole")]
    api.answering.clear()
    await ada.types("/image pebble")
    await bram.types("/image notice")
    await cole.types("/image winch")
    await cole.gets("No picture could be made")
    assert len(api.prompts) <= 1
    api.answering.set()
    await bram.gets("Picture of notice")
