import socket

import pytest

from scripts.dev.server import free_port
from tests.support.command import mud
from tests.support.scripted_model import Answer, ScriptedModel, action, error
from tests.support.server import plain_settings


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **settings: mud(
        "doctor", **plain_settings(tmp_path / "data") | {"telnet_port": free_port()} | settings
    )


def marked(verdict, said):
    return [line.split()[1] for line in said.splitlines() if line.startswith(verdict)]


async def test_a_new_game_is_ready_and_nothing_is_made(doctor, db_url, tmp_path):
    before = set(tmp_path.rglob("*"))
    status, said = await doctor(db=db_url, ssh_port=free_port())
    assert (status, said.splitlines()[-1]) == (0, "Ready to serve.")
    assert "has no game yet" in said
    assert set(tmp_path.rglob("*")) == before


async def test_a_running_server_may_hold_its_own_ports(doctor, db_url, serve):
    server = await serve(db=db_url)
    ada = await server.join("Ada")
    status, said = await doctor(db=db_url, telnet_port=server.port)
    assert (status, "A server is running" in said) == (0, True)
    assert await ada.types("take pebble") == "You take the grey pebble."
    await server.stop()
    assert "A server is running" not in (await doctor(db=db_url))[1]


async def test_every_fault_is_told_in_one_run(doctor, tmp_path):
    (tmp_path / "file").touch()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = await doctor(
            world=tmp_path / "nowhere",
            data=tmp_path / "file" / "data",
            db=f"mysql://mud:hush-hush@127.0.0.1:{free_port()}/mud",
            telnet_port=taken.getsockname()[1],
            tls_port=free_port(),
            narrator="api",
        )
    assert (status, marked("FAIL", said)) == (1, ["world", "data", "database", "ports", "keys", "narrator"])
    for advice in ("mud check", "another --data", "MUD_DB", "another --telnet-port", "--tls-cert", "--llm-url"):
        assert advice in said
    assert "hush-hush" not in said


async def test_a_mistake_in_the_settings_is_named(doctor, tmp_path):
    (tmp_path / "mud.toml").write_text("telnet_prot = 1")
    status, said = await doctor()
    assert (status, marked("FAIL", said), "Did you mean telnet_port?" in said) == (1, ["settings"], True)


async def test_a_damaged_database_is_left_alone(doctor, tmp_path):
    (tmp_path / "data").mkdir()
    (file := tmp_path / "data" / "hearthwick.db").write_text("not a database" * 100)
    status, said = await doctor()
    assert (status, marked("FAIL", said), "mud restore" in said) == (1, ["database"], True)
    assert file.read_text() == "not a database" * 100


def calls_then(reply):
    return lambda asked: reply if asked["messages"][-1]["role"] == "tool" else action("take lantern")


async def test_a_server_that_refuses_a_calls_result_fails_as_play_would(doctor):
    async with ScriptedModel(calls_then(error(400, "role 'tool' is not supported"))) as model:
        status, said = await doctor(narrator="api", llm_url=model.url, llm_model="scripted")
    assert (status, marked("FAIL", said)) == (1, ["narrator"])
    assert "role 'tool' is not supported" in said
    assert "failed when given the result" in said


@pytest.mark.parametrize(
    ("style", "first"),
    [
        ("xml", "<tool_call_result><tool>mud_action</tool><params><command>look</command></params></tool_call_result>"),
        ("json", '{"text": "Taken.", "commands": [{"type": "Action", "targetId": "take lantern"}]}'),
        ("pick", "Taken."),
    ],
)
async def test_the_turn_is_played_in_the_chosen_style(doctor, style, first):
    async with ScriptedModel() as model:
        model.replies = [first]
        status, said = await doctor(narrator="api", llm_url=model.url, llm_model="scripted", llm_style=style)
    assert (status, "answered in" in said, "tools" in model.requests[0]) == (0, True, False)


async def test_each_key_is_tried_and_none_is_shown(doctor, tmp_path):
    (tmp_path / "mud.toml").write_text('llm_api_keys = ["sk-good", "sk-revoked"]')
    async with ScriptedModel(
        lambda asked: calls_then("Taken.")(asked) if asked["key"] == "sk-good" else error(401, "sk-revoked")
    ) as model:
        status, said = await doctor(narrator="api", llm_url=model.url, llm_model="scripted")
    assert (status, marked("FAIL", said), len(model.requests)) == (1, ["narrator"], 3)
    assert "(key 1) answered" in said
    assert "(key 2): rejected" in said
    assert "sk-" not in said


@pytest.mark.parametrize(
    ("reply", "status", "advice"),
    [("OK", 0, "--llm-style xml"), (Answer("O", stall=True), 1, "--llm-turn-seconds"), (error(402, "no"), 1, "credit")],
)
async def test_a_model_that_will_not_do_gets_advice(doctor, reply, status, advice):
    seconds = 0.2 if advice == "--llm-turn-seconds" else 60
    async with ScriptedModel(reply) as model:
        result, said = await doctor(narrator="api", llm_url=model.url, llm_model="scripted", llm_turn_seconds=seconds)
    assert (result, advice in said) == (status, True)


async def test_a_careless_public_setup_is_pointed_out(doctor):
    status, said = await doctor(web_port=free_port(), web_url="http://mud.example.org")
    assert (status, marked("note", said).count("exposure")) == (0, 3)
    settings = {"web_url": "https://mud.example.org", "web_proxies": "127.0.0.1", "no_throttle": None}
    assert "exposure" not in (await doctor(web_port=free_port(), **settings))[1]
