import openai
import pytest
from aiohttp import web

from mud.cli.failure import Failure
from mud.media.backends.openai_api import ImagesApi
from mud.media.settings import LARGEST_FILE
from tests.support.scripted_media import PNG, ScriptedMedia, downloaded, failure, image, link, link_heard, settled

KEY = "sk-pictures-0123456789"


async def test_requests_are_those_that_the_sdk_would_send(media_server, api):
    server = await media_server(image_api_key=KEY, image_extra_body={"size": "1536x1024"}, voice_name="fable")
    ada = await server.join("Ada")
    await ada.types("/image")
    await ada.gets("Picture of")
    await ada.types("/voice on")
    await ada.types("look")
    await ada.gets("Listen:")
    async with openai.AsyncOpenAI(base_url=api.url, api_key=KEY) as sdk:
        await sdk.images.generate(model="painter", prompt=api.prompts[0], n=1, size="1536x1024")
        await sdk.audio.speech.create(model="reader", voice="fable", input=api.scripts[0], response_format="mp3")
    sent = [(request.path, request.body) for request in api.requests]
    assert sent[:2] == sent[2:]


@pytest.mark.parametrize(("is_narrators", "expected"), [(True, "first"), (False, "")])
async def test_the_narrators_key_goes_only_to_the_narrators_url(media_server, api, monkeypatch, is_narrators, expected):
    monkeypatch.setenv("OPENAI_API_KEY", "ambient")
    shared = {"llm_url": api.url, "image_url": None} if is_narrators else {}
    server = await media_server(llm_api_keys="first,second", voice_api_key="spoken", **shared)
    ada = await server.join("Ada")
    await ada.types("/image")
    await ada.gets("Picture of")
    await ada.types("/voice on")
    await ada.types("look")
    await ada.gets("Listen:")
    assert [request.key for request in api.requests] == [expected, "spoken"]


@pytest.mark.parametrize("status", [401, 402, 429])
@pytest.mark.parametrize("whose", ["narrator's", "own"])
async def test_a_refused_key_gives_way_to_the_next(media_server, api, status, whose):
    narrators = {"llm_url": api.url, "image_url": None, "llm_api_keys": "first,second"}
    ada = await (await media_server(**{"image_api_key": "first,second"} if whose == "own" else narrators)).join("Ada")
    api.replies = [failure(status, "not this key")]
    for line in ("/image", "/image pebble"):
        await ada.types(line)
        await ada.gets("Picture of")
    assert [request.key for request in api.requests] == ["first", "second", "second"]


@pytest.mark.parametrize("form", ["{origin}/files/1.png", "/files/1.png"])
async def test_a_link_to_the_apis_own_origin_is_followed_with_no_key(media_server, api, form):
    ada = await (await media_server(image_api_key=KEY)).join("Ada")
    api.replies = [link(form.format(origin=api.origin))]
    await ada.types("/image")
    assert await downloaded(await link_heard(ada, "Picture of")) == ("image/png", PNG)
    assert [(request.path, request.key) for request in api.requests[1:]] == [("/files/1.png", "")]


def redirect(url):
    return web.Response(status=307, headers={"Location": url})


@pytest.mark.parametrize(
    "replies",
    [
        lambda own, other: [link(f"{other}/1.png")],
        lambda own, other: [link(other.removeprefix("http:"))],
        lambda own, other: [link(f"{own}@{other.removeprefix('http://')}/1.png")],
        lambda own, other: [link(f"{own}/1.png"), redirect(other)],
        lambda own, other: [redirect(other)],
    ],
)
async def test_no_link_or_redirect_leads_to_another_origin(media_server, api, replies):
    ada = await (await media_server(image_api_key=KEY)).join("Ada")
    async with ScriptedMedia() as other:
        api.replies = replies(api.origin, other.origin)
        await ada.types("/image")
        await ada.gets("No picture could be made")
        assert other.requests == []


@pytest.mark.parametrize(
    ("reply", "logged"),
    [
        (lambda: failure(500, f"bad\nkey {KEY}"), "HTTP 500: bad key [key]"),
        (lambda: failure(401, KEY[:12]), "the key is missing"),
        (lambda: web.Response(text="<html>Welcome</html>"), "holds no picture"),
        (lambda: web.json_response({"data": []}), "holds no picture"),
        (lambda: web.json_response({"data": [{"b64_json": "abcde"}]}), "holds no picture"),
        (lambda: image(b"<svg><script>alert(1)</script></svg>"), "none of png, jpg, webp"),
        (lambda: image(PNG + bytes(LARGEST_FILE)), "is over"),
    ],
)
async def test_a_bad_answer_is_logged_once_and_the_api_is_left_to_rest(media_server, api, caplog, reply, logged):
    server = await media_server(image_api_key=KEY)
    ada = await server.join("Ada")
    api.replies = [reply()]
    await ada.types("/image on")
    await ada.gets("No picture could be made")
    assert "Low beams" in await ada.types("north")
    await settled(server)
    assert len(api.requests) == 1
    assert caplog.text.count(logged) == 1 and KEY[:12] not in caplog.text


async def test_a_refused_prompt_costs_nothing_and_stops_no_other(media_server, api):
    server = await media_server()
    ada = await server.join("Ada")
    api.replies = [failure(400, "Rejected by the safety system")]
    await ada.types("/image on")
    await ada.gets("No picture could be made")
    await ada.types("north")
    await ada.gets("Picture of The Drowned Bell")
    assert server.app.models.api.budgets.server_allowance().used == 10_000


async def test_a_silent_api_is_given_up_on(media_server, api, monkeypatch):
    monkeypatch.setattr(ImagesApi, "seconds", 0.05)
    ada = await (await media_server()).join("Ada")
    api.answering.clear()
    await ada.types("/image")
    assert "/image tries again" in await ada.gets("No picture could be made")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"image_model": "m"}, "Add --image-url"),
        ({"voice_url": "http://127.0.0.1/v1"}, "needs --voice-model"),
        ({"image_model": "m", "image_api_key": "k"}, "MUD_IMAGE_API_KEY is set, but not where"),
        ({"image_model": "m", "image_url": "127.0.0.1"}, "--image-url should look like"),
        ({"image_model": "m", "image_url": "http://127.0.0.1/v1?key=k"}, "Put keys in MUD_IMAGE_API_KEY"),
        ({"image_model": "m", "image_url": "http://127.0.0.1", "image_extra_body": "[]"}, "--image-extra-body should"),
        ({"image_model": "m", "image_url": "http://127.0.0.1/v1"}, "--web-port 0"),
        ({"voice_model": "m", "voice_url": "http://127.0.0.1/v1", "voice_piper": "x"}, "Choose one voice"),
        ({"voice_piper": "ljspeech"}, "a name such as"),
        ({"voice_piper": "missing.onnx"}, "needs missing.onnx"),
    ],
)
async def test_settings_that_cannot_work_stop_the_start(serve, settings, reason):
    with pytest.raises(Failure, match=reason):
        await serve(**settings)
