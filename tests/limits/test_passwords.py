"""Wherever a password is typed, no file, log or model gets it."""

import json

import pytest

from tests.support.clients import PASSWORD
from tests.support.process import ServerProcess
from tests.support.scripted_model import ScriptedModel

OTHERS = "rope-and-resin-4"
SLIPS = (
    *(f"{start} {PASSWORD}" for start in ("connect Ada", "CREATE ada", "conect Adda", "Ada", "/connect Ada", "/save")),
    *(f"{start} {PASSWORD}" for start in ("ｃｏｎｎｅｃｔ Ada", "/ooc connect Ada", "alias in connect Ada", "say")),
    *(PASSWORD, f'connect "Ada" "{PASSWORD}"', f"tell Bo it is {PASSWORD}.", f"connect Ada {PASSWORD};look"),
    *(f"connect Bo {OTHERS}", f"look; connect Bo {OTHERS}", f"create Newcomer {OTHERS}"),
)


async def test_a_password_is_kept_nowhere(tmp_path):
    async with ScriptedModel() as model:
        settings = {"narrator": "api", "llm_url": model.url, "llm_model": "scripted"}
        async with ServerProcess(tmp_path, log_level="info", log_format="json", **settings) as server:
            ada, bo = await server.join("Ada"), await server.connect()
            for line in (f"connect Ada {OTHERS}", f"connect {OTHERS} Bo", OTHERS, f"create Bo {OTHERS}"):
                await bo.types(line)
            for line in SLIPS:
                assert "looked like a password" in await ada.types(line), line
            assert model.PROSE in await ada.types("whistle a slow tune")
            read = [await ada.types(line) for line in ("/save", "/transcript", "/history")] + [await bo.types("look")]
            assert await server.terminate() == 0

    assert "whistle a slow tune" in read[2]
    files = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert b"whistle a slow tune" in files[tmp_path / "data" / "hearthwick.db"]
    everything = files | {"the model": json.dumps(model.requests).encode(), "players": " ".join(read).encode()}
    assert [where for where, kept in everything.items() if PASSWORD.encode() in kept or OTHERS.encode() in kept] == []

    events = [json.loads(line) for line in server.console.splitlines() if line.startswith("{")]
    assert [(event["message"], event["player"], event["address"]) for event in events[:3]] == [
        (message, "Ada", "127.0.0.1") for message in ("An account was made", "A player came in", "A password was wrong")
    ]


@pytest.mark.parametrize("password", ["pebble", "two plain words"])
async def test_a_password_of_plain_words_is_known_by_its_place(serve, password):
    ada = await (await serve()).connect()
    await ada.types(f"create Ada {password}")
    for start in ("connect Adda", "conect Ada", "ada"):
        assert "looked like a password" in await ada.types(f"{start} {password}")
    assert await ada.types("take pebble") == "You take the grey pebble."
    for line in ("connect the wires", "create a diversion", "look; connect the wires"):
        assert "password" not in await ada.types(line)


async def test_an_account_named_like_a_word_swallows_no_commands(serve, tmp_path):
    (world := tmp_path / "wired" / "areas").mkdir(parents=True)
    (world.parent / "world.yaml").write_text("format: 1\ntitle: Wired\nstart: hall\n")
    join = "{commands: [connect the wires, connect copper cables], do: [{tell: Sparks fly.}]}"
    (world / "hall.yaml").write_text(f"rooms: {{hall: {{name: Hall}}}}\ninteractions: {{join: {join}}}")
    async with ScriptedModel() as model:
        server = await serve(world=world.parent, narrator="api", llm_url=model.url, llm_model="scripted")
        *_, ada = [await server.join(name) for name in ("the", "copper", "Ada")]
        for line in ("connect the wires", "connect copper cables"):
            assert "Sparks fly." in await ada.types(line)
        assert "looked like a password" in await ada.types("connect copper lanterns")
        assert model.PROSE in await ada.types("connect the dots in my head")
    assert "lanterns" not in json.dumps(model.requests)


async def test_a_name_of_several_words_is_not_silently_cut(serve):
    server = await serve()
    anna = await server.connect()
    for name in ("Anna Lee", "Anna Marie O'Neil", "Анна Ли"):
        assert (await anna.types(f"create {name} {PASSWORD}")).startswith("A name is one word")
    said = await anna.types(f"create anna lee {PASSWORD}")
    assert ("Your name is anna." in said, "The Quay" in said, PASSWORD in said) == (True, True, False)
