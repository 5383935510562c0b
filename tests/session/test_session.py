import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from mud.session import game
from mud.session.commands.command import command
from mud.store.db import committer
from mud.store.db.database import SQLITE_FILE
from mud.text import verbatim
from tests.support.clients import GO_AHEAD, PASSWORD
from tests.support.server import SALTMARSH

TIMER_AREA = """
interactions:
  ring_bell:
    in: quay
    means: ring the bell
    commands: [ring bell]
    do: [{tell: It clangs.}, {start_timer: {name: bell, after: 1s}}]
triggers:
  echo:
    event: {timer: bell}
    do: [{tell: An echo comes back.}]
"""


async def test_every_line_gets_exactly_one_prompt(serve):
    ada = await (await serve()).join("Ada")
    lines = ["", "   ", "look", "xyzzy plugh", "/nonsense", "/", "north; south", "/status", "/quit"]
    for line in lines:
        ada.send(line)
    await ada.last_words()
    assert ada.received.count(GO_AHEAD) == len(["greeting", "login", *lines])


async def test_players_see_each_other_act(serve):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    assert "Bo" in await ada.types("take pebble")
    assert "Ada" in await bo.hears("pebble")


async def test_help_lists_and_explains_the_commands(serve):
    server = await serve()
    ada = await server.join("Ada")
    listing = await ada.types("/help")
    assert all(f"/{command.name}" in listing for command in server.game.commands.offered_to("player"))
    assert "/ban" not in listing
    assert "neither is shown" in await ada.types("/HELP /password")
    assert "Did you mean /status?" in await ada.types("/staus")
    assert "Narrator: off" in await ada.types("／ｓｔａｔｕｓ")


async def test_a_fault_in_one_line_is_logged_without_the_line_and_play_goes_on(serve, monkeypatch, caplog):
    server = await serve()
    ada = await server.join("Ada")
    with monkeypatch.context() as broken:
        broken.setattr(server.game.engine, "play", lambda *_, **_options: 1 / 0)
        assert "Something went wrong" in await ada.types("say my secret")
    assert "ZeroDivisionError" in caplog.text
    assert "my secret" not in caplog.text
    assert "The Quay" in await ada.types("look")


async def test_nothing_is_confirmed_while_the_database_is_away_and_play_resumes(serve, monkeypatch):
    monkeypatch.setattr(committer, "SLOW_SECONDS", 0.5)
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    await server.game.committer.durable()
    with closing(sqlite3.connect(server.settings["data"] / SQLITE_FILE, timeout=10)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        ada.send("take pebble")
        assert "pebble" not in await ada.hears("play is paused")
        refusal = await bo.types("east")
        assert "That was not done" in refusal
        assert "pebble" not in refusal
        assert "try again in a moment" in await (await server.connect()).types("guest")
    assert "pebble" in await ada.answer()
    assert "play resumes" in await bo.hears("play resumes")
    assert "The Quay" in await bo.types("look")


async def test_a_timer_rings_with_nobody_typing(serve, tmp_path):
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    (world / "areas" / "bell.yaml").write_text(TIMER_AREA)
    ada = await (await serve(world=world)).join("Ada")
    assert "echo" not in await ada.types("ring bell")
    assert await ada.hears("An echo comes back.")


async def test_a_line_that_is_no_answer_drops_the_question_and_runs(serve):
    @command("jump")
    async def jump(player, argument):
        player.tell(verbatim("Jumped." if await player.confirm(verbatim("Really?")) else "Stayed."))

    server = await serve()
    server.game.commands.add(jump)
    ada = await server.join("Ada")
    answers = [await ada.types(line) for line in ("/jump", "Yes!", "/jump", "no", "/jump", "east", "")]
    assert [answer.splitlines()[:2] for answer in answers] == [
        ["Really?"],
        ["Jumped."],
        ["Really?"],
        ["Stayed."],
        ["Really?"],
        ["Stayed.", "The Boathouse"],
        [],
    ]


async def test_closing_does_not_wait_for_a_database_that_is_away(serve, monkeypatch):
    monkeypatch.setattr(committer, "SLOW_SECONDS", 0.5)
    monkeypatch.setattr(game, "GOODBYE_SECONDS", 0.1)
    server = await serve()
    ada = await server.join("Ada")
    with closing(sqlite3.connect(server.settings["data"] / SQLITE_FILE, timeout=10)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        ada.send("take pebble")
        await ada.hears("play is paused")
        await server.game.close(verbatim("All is saved."))
        assert await ada.last_words() == "The server is shutting down. Your last move may be lost."


async def test_an_added_command_belongs_to_one_game_and_cannot_take_a_name(serve):
    @command("wave", aliases=("hail",), role="builder")
    async def wave(player, argument):
        """Wave to everyone."""

    server = await serve()
    server.game.commands.add(wave)
    assert await (await server.join("Ada")).types("/hail") == "Only a builder can do that."
    await server.restart()
    assert "There is no such command." in await (await server.join("Bo")).types("/hail")
    with pytest.raises(ValueError, match="already a command called /exit"):
        server.game.commands.add(replace(wave, aliases=("exit",)))
    assert server.game.commands.find("wave") is None


async def test_subscribers_see_a_line_in_order_and_never_see_a_password_played(serve):
    server = await serve()
    ada, hooks, seen = await server.join("Ada"), server.game.hooks, []
    hooks.line_began.append(lambda line: seen.append("began"))
    hooks.turn_published.append(lambda outcome: seen.append("published"))
    hooks.line_played.append(lambda line: seen.append(f"played {line.text}"))
    hooks.line_ended.append(lambda line: seen.append("ended"))
    for line in ("take pebble", "/help", f"connect Ada {PASSWORD}"):
        await ada.types(line)
    assert seen == ["began", "published", "played take pebble", "ended", "ended", "ended"]
