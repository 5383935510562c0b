"""A game master's hand over telnet, and what a player's /undo and /load make of it."""

import logging
import shutil

import pytest

from mud.engine.core.keys import LARGEST_AMOUNT
from mud.session.admin.game_master import LONGEST_SPEECH
from mud.session.admin.moderation import Moderation
from mud.store import DatabaseUnavailable
from tests.support.server import SALTMARSH
from tests.support.staff import admin_command, appoint

COUNTERS = "counters:\n  nerve: {name: Steady Nerve, start: 3, min: 0, max: 9}\n  tide: {shared: true}\n"
EXTRAS = """
items:
  sack: {name: sack, in: quay, container: {state: open}}
  herring: {name: herring, value: 1}
npcs:
  fishwife: {name: fishwife, in: boathouse, shop: {sells: [herring]}}
triggers:
  bold: {event: {counter: {id: nerve, at_least: 8}}, do: [{tell: You feel bold.}]}
interactions:
  breathe: {commands: [breathe deeply], do: [{counter: {id: nerve, by: 1}}]}
"""


@pytest.fixture
async def server(serve, tmp_path):
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    (world / "world.yaml").write_text((world / "world.yaml").read_text() + COUNTERS)
    (world / "areas" / "extras.yaml").write_text(EXTRAS)
    return await serve(world=world)


@pytest.fixture
async def ada(server):
    return await appoint(server, "Ada")


@pytest.fixture
async def bo(server, ada):
    bo = await server.join("Bo")
    await ada.types("")
    return bo


async def sheet(admin, who="Bo"):
    lines = (await admin.types(f"/stat {who}")).splitlines()
    return dict(line.strip().split(": ", 1) for line in lines if line.startswith("  "))


async def audit(server, count):
    lines = (await admin_command(server, "audit", "--last", str(count)))[1].splitlines()
    return [line.split(maxsplit=2)[2] for line in lines]


async def test_the_sheet_shows_what_a_player_has_done(ada, bo):
    for line in ("take pebble", "take sack", "put pebble in sack", "north", "take coat", "wear coat", "breathe deeply"):
        await bo.types(line)
    state = await sheet(ada, "bO")
    assert state["Room"] == "The Drowned Bell (inn)"
    assert sorted(state["Carrying"].split(", ")) == ["grey pebble (in the sack)", "sack", "yellow oilskin (worn)"]
    assert (state["Quests"], state["Flags"], state["Counters"]) == ("light_beacon active", "-", "nerve 4")
    assert await sheet(ada, "world") == {"Flags": "-", "Counters": "tide 0"}
    assert await ada.types("/stat Bob") == "No player is called Bob. Did you mean Bo?"


async def test_every_change_is_audited_and_outlasts_a_restart(server, ada, bo):
    for line in ("flag Bo trusted", "counter Bo nerve +2", "teleport Bo inn", "give Bo crowbar", "give Bo 9 coins"):
        await ada.types(f"/{line}")
    for line in ("take 4 coins from Bo", "force Marta say Wipe your feet.", "flag Bo trusted", "stat Bo"):
        await ada.types(f"/{line}")
    assert await audit(server, 8) == [
        "Ada flag Bo: trusted on",
        "Ada counter Bo: nerve from 3 to 5",
        "Ada teleport Bo: from quay to inn",
        "Ada give Bo: crowbar x1",
        "Ada give Bo: coins x9",
        "Ada take Bo: coins x4",
        "Ada say marta: Wipe your feet.",
        "Ada stat Bo",
    ]
    before = await sheet(ada)
    assert (before["Flags"], before["Money"], before["Carrying"]) == ("trusted", "5 coins", "crowbar")
    await server.restart()
    assert await sheet(await server.join("Ada", "connect")) == before


async def test_the_servers_log_says_who_did_what(server, ada, bo, caplog):
    caplog.set_level(logging.INFO, "mud")
    for line in ("flag Bo trusted", "teleport Bo inn", "force Marta say Wipe your feet.", "stat Bo", "create cup"):
        await ada.types(f"/{line}")
    await Moderation(server.game.store).mute("Bo", "")  # `mud admin` in this process would reset the log's level.
    await server.game.enforcer.catch_up()
    logged = [
        f"{each.by} {each.action} {each.subject}: {each.detail}" for each in caplog.records if hasattr(each, "by")
    ]
    assert logged[:5] == [
        *("Ada flag Bo: trusted on", "Ada teleport Bo: from quay to inn", "Ada say marta: Wipe your feet."),
        *("Ada stat Bo: ", "Ada create cup: in quay"),
    ]
    assert [line.partition(":")[0] for line in logged[5:]] == ["(console) mute Bo"]


async def test_who_made_a_change_is_stored_in_the_same_commit(serve, db_url, monkeypatch):
    server = await serve(db=db_url)
    bo, ada = await server.join("Bo"), await appoint(server, "Ada")

    def refuse():
        raise DatabaseUnavailable("No second transaction is to be had.")

    with monkeypatch.context() as patch:
        patch.setattr(server.game.store.database, "writing", refuse)
        assert await ada.types("/give Bo 9 coins") == "You give 9 coins to Bo."
    await bo.hears("gives you 9 coins")
    assert await audit(server, 1) == ["Ada give Bo: coins x9"]


async def test_a_flag_changes_what_the_rules_allow(ada, bo):
    await bo.types("north")
    await ada.hears("Bo leaves")
    assert await ada.types("/flag Bo Trusted") == "Bo: trusted is now on."
    assert "Osric Vane" in await bo.types("ask marta about keeper")
    assert await ada.types("@flag *Bo = !trusted") == "Bo: trusted is now off."
    assert "I don't talk about him" in await bo.types("ask marta about keeper")
    assert await ada.types("/flag world bridge_down on") == "The world: bridge_down is now on."
    assert "The Beacon" in await ada.types("west")


async def test_a_counter_is_set_or_changed_and_sets_off_its_trigger(ada, bo):
    for typed, value in {"nerve 5": 5, "nerve +1": 6, "steady nerve -4": 2, "nerve=7": 7, "nerve ＋１": 8}.items():
        assert await ada.types(f"/counter Bo {typed}") == f"Bo: nerve is now {value}."
    await bo.hears("You feel bold.")
    assert await ada.types("/counter world tide =-5") == "The world: tide is now -5."


async def test_a_refusal_names_its_cause_changes_nothing_and_never_reaches_the_player(server, ada, bo):
    await ada.types("/give me crowbar")
    await ada.types("/give Bo pebble")
    await bo.types("")
    turn, entries = server.game.store.journal.turn, await audit(server, 50)
    for line, why in {
        "/flag Bo": "Type: /flag WHO FLAG",
        "/flag Bo trustde": "Did you mean trusted?",
        "/flag Bo trusted off": "already off",
        "/flag Bo bridge_down": "belongs to the world",
        "/flag world trusted": "name a player",
        f"/flag Bo {'x' * 121}": "1 to 120 characters",
        "/counter Bo nerve": "Type: /counter",
        f"/counter Bo nerve{' ' * 3900}1 =": "Type: /counter",
        "/counter Bo nerve lots": "Write 5 or =-5",
        "/counter Bo nerve +7": "between 0 and 9, and is 3 now",
        "/counter Bo nreve 1": "Did you mean nerve?",
        "/counter Bo warmth 1": "no counter warmth. Counters are declared in world.yaml.",
        "/counter Bo tide 1": "belongs to the world",
        "/teleport Bo quay": "already at The Quay",
        "/teleport Bo baecon": "did you mean 'beacon'?",
        "/summon Cy": "No player is called Cy",
        "/give Bo notice": "fixed in place",
        "/give Bo lantern 2": "only 1 of the storm lantern",
        "/give me pebble": "carried by Bo",
        "/give Bo herring 101": "more than 100",
        "/give Bo coins 0": "from 1 up",
        "/give Bo coins -3": "from 1 up",
        f"/give Bo coins {LARGEST_AMOUNT + 1}": "from 1 up",
        "/take Bo crowbar": "carries nothing of that name",
        "/take Bo 5 coins": "has only 0 coins",
        "/force Marta": "Type: /force",
        "/force Marta say Anyone?": "No player is with Marta",
        f"/force Marta say {'a' * (LONGEST_SPEECH + 1)}": "1 to 1000 characters",
    }.items():
        assert why in await ada.types(line), line
    assert (server.game.store.journal.turn, await audit(server, 50)) == (turn, entries)
    assert await bo.types("") == ""


async def test_a_unique_thing_is_moved_and_a_ware_is_made(ada, bo):
    await ada.types("/give pebble to Bo")
    await bo.hears("A game master gives you the grey pebble.")
    assert "pebble" not in await ada.types("look")
    await ada.types("/give Bo locket")
    await ada.types("/give Bo 3 herrings")
    assert (await sheet(ada))["Carrying"].split(", ").count("herring") == 3
    assert "engraved" in await bo.types("examine locket")


async def test_what_is_taken_goes_home_without_what_the_player_put_in_it(ada, bo):
    for line in ("take pebble", "take sack", "put pebble in sack", "north", "take coat", "wear coat"):
        await bo.types(line)
    await ada.types("/take Bo sack")
    await ada.types("/take Bo coat")
    assert (await sheet(ada))["Carrying"] == "grey pebble"
    assert "sack" in await ada.types("look")
    await bo.types("take coat")
    assert "yellow oilskin" in (await sheet(ada))["Carrying"].split(", "), "it is no longer worn"


async def test_a_player_who_is_away_is_changed_unseen_and_told_on_return(server, ada, bo):
    bo.send("/quit")
    await bo.last_words()
    await ada.types("north")
    assert await ada.types("/summon Bo") == "Bo is now at The Drowned Bell."
    await ada.types("/give Bo crowbar")
    assert "Bo (offline)" in await ada.types("/stat Bo")
    assert "Bo" not in await ada.types("look")
    await server.restart()
    bo = await server.join("Bo", "connect")
    assert "The Drowned Bell" in bo.arrival
    assert "Marta looks you over" not in bo.arrival
    assert "A game master gives you the crowbar." in bo.arrival
    assert "crowbar" in await bo.types("inventory")


async def test_an_npc_speaks_where_it_is_and_is_remembered(server, ada, bo):
    await bo.types("north")
    await ada.hears("Bo leaves")
    assert await ada.types("/force innkeeper say Mind the {player} step, 50% off.") == "Marta is heard by Bo."
    assert await bo.hears("Marta says") == 'Marta says, "Mind the {player} step, 50% off."'
    await ada.types("@force Marta = :polishes a zither.")
    assert await bo.hears("polishes") == "* Marta polishes a zither."
    assert "Mind the {player} step" in await bo.types("/memory search step")


async def test_neither_undo_nor_a_load_takes_back_a_gift_a_flag_or_a_counter(server, ada, bo):
    await bo.types("/save start")
    await bo.types("take sack")
    for line in ("/give Bo crowbar", "/give Bo 7 coins", "/flag Bo trusted", "/counter Bo nerve +2"):
        await ada.types(line)
    assert "nothing to undo" in await ada.types("/undo")
    ada.send("/quit")  # Alone, Bo's load would otherwise be exact.
    await ada.last_words()
    await bo.types("breathe deeply")
    assert "Undone" in await bo.types("/undo")
    assert "Loaded start." in await bo.types("/load start")
    state = await sheet(await server.join("Ada", "connect"))
    assert [state[name] for name in ("Carrying", "Money", "Flags", "Counters")] == [
        *("crowbar", "7 coins", "trusted", "nerve 5")
    ]


async def test_what_was_confiscated_does_not_come_back(ada, bo):
    await bo.types("take pebble")
    await bo.types("/save armed")
    await bo.types("take sack")
    await ada.types("/take Bo sack")
    assert "That can't be undone. A game master has since used it" in await bo.types("/undo")
    await ada.types("/take Bo pebble")
    await bo.types("/load armed")
    assert (await sheet(ada))["Carrying"] == "-"


async def test_a_counter_that_was_set_keeps_its_value_through_a_load(ada, bo):
    await bo.types("/save start")
    await bo.types("breathe deeply")
    await ada.types("/counter Bo nerve 7")
    await bo.types("/load start")
    assert (await sheet(ada))["Counters"] == "nerve 7"


async def test_a_load_or_an_undo_returns_a_moved_player_to_where_they_were(ada, bo):
    await bo.types("/save start")
    await bo.types("east")
    for rewind in ("/undo", "/load start"):
        await ada.types("/teleport Bo = inn")
        await bo.types(rewind)
        assert (await sheet(ada))["Room"] == "The Quay (quay)"


async def test_a_builder_teleports_only_themselves(server, bo):
    cy = await appoint(server, "Cy", "builder")
    assert "The Drowned Bell" in await cy.types("@tel drowned bell")
    assert "The Beacon" in await cy.types("@teleport me = beacon")
    assert "The Quay" in await cy.types("/tel Bo")
    assert await cy.types("/teleport Bo inn") == "Only an admin can do that."
    assert await cy.types("@give Bo pebble") == "Only an admin can do that. What you do in the world needs no slash."
