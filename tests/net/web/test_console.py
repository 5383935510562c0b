"""What an admin sees, that nobody else does, and how long runs are kept."""

import json
import shutil

import pytest
from prometheus_client.parser import text_string_to_metric_families

from mud.net.web.app import ROUTES
from mud.net.web.run_steps import LONGEST_TEXT, clipped
from mud.store import runs
from mud.store.runs import BEGAN, ENDED, RunEvent
from tests.support.browsers import make_admin, until
from tests.support.clients import PASSWORD
from tests.support.scripted_build import REQUEST, a_mill, files_of
from tests.support.scripted_model import Answer, action, error
from tests.support.server import SALTMARSH
from tests.support.staff import appoint

TOKEN = "a-token-for-prometheus"


@pytest.fixture
def admin(web_client):
    async def sign_in(server, way="create"):
        root = await web_client(server).sign_in("Root", way)
        await make_admin(server, "Root")
        return root

    return sign_in


async def figures(client, **headers):
    families = text_string_to_metric_families(await (await client.get("/metrics", **headers)).text())
    return {(sample.name, *sample.labels.values()): sample.value for family in families for sample in family.samples}


async def test_nobody_but_an_admin_gets_any_admin_page_or_data(site, web_client, admin):
    server = await site()
    former, builder = await admin(server), await web_client(server).sign_in("Bo")
    assert (await former.get("/admin")).status == 200
    await server.game.store.accounts.set_role("Root", "player")
    await server.game.store.accounts.set_role("Bo", "builder")
    guest, stranger = await web_client(server).sign_in(way="guest"), web_client(server)
    guarded = [route for route in ROUTES if route.path.startswith(("/admin", "/metrics"))]
    assert len(guarded) > 6
    for route in guarded:
        path = route.path.replace("{name}", "main.js").replace("{run}", "1").replace("{number}", "1")
        for client in (former, builder, guest, stranger):
            response = await getattr(client, route.method.lower())(path)
            assert response.status in ((302, 401) if client is stranger else (403,)), path


async def test_a_run_is_kept_step_by_step_with_nobody_watching_and_across_a_restart(narrated, model, admin):
    server = await narrated()
    ada = await server.join("Ada")
    await ada.types("say my sister is called Perpetua")
    model.replies = [action("take pebble"), "You now hold the crowbar. A gull watches."]
    await ada.types("pocket something smooth for my sister")
    await server.restart()

    root = await admin(server)
    (run,) = await root.json("/admin/runs")
    assert (run["agent"], run["name"], run["is_running"], run["fault"]) == ("narrator", "Ada", False, "")
    steps = await root.json(f"/admin/runs/{run['run']}")
    kinds = "began recalled prompt reply acted tool prompt reply withheld ended"
    assert [step["kind"] for step in steps] == kinds.split()
    _, recalled, first, _, _, tool, second, _, withheld, ended = (step["body"] for step in steps)
    assert "Perpetua" in json.dumps(recalled)
    assert [message["text"] for message in first["messages"]] == [m["content"] for m in model.requests[0]["messages"]]
    assert (second["repeated"], len(second["messages"])) == (len(first["messages"]), 2)
    assert "take pebble" in tool["call"] and "grey pebble" in tool["result"]
    assert (withheld["sentence"], ended["prose"]) == ("You now hold the crowbar.", "A gull watches.")
    assert await root.json(f"/admin/runs/{run['run']}?first=9") == steps[9:]


async def test_a_run_shows_the_lore_that_it_used(narrated, admin, tmp_path):
    world = shutil.copytree(SALTMARSH, tmp_path / "world")
    (world / "areas/lore.yaml").write_text("lore: {fog: {keys: [fog], text: It hums.}, eels: {keys: eel, text: Holy.}}")
    server = await narrated(world=world)
    root, ada = await admin(server), await server.join("Ada")
    await ada.types("ponder the fog")
    await server.game.store.committer.durable()
    (run,) = await root.json("/admin/runs")
    (step,) = (step for step in await root.json(f"/admin/runs/{run['run']}") if step["kind"] == "lore")
    assert step["body"] == {"entries": [{"id": "fog", "reason": "line", "text": "It hums."}]}


async def test_the_status_has_players_tokens_and_each_key_but_no_key(narrated, model, admin):
    server = await narrated(llm_api_keys="sk-first-secret,sk-second-secret")
    root, ada = await admin(server), await server.join("Ada")
    model.replies = [error(401, "Incorrect key sk-first-secret"), Answer("Fog drifts by.", usage=(120, 7))]
    await ada.types("ponder the fog")
    status = await root.json("/admin/status")
    assert status["players"] == [{"name": "Ada", "role": "player", "room": "The Quay", "address": "127.0.0.1"}]
    assert status["model"]["usage"] == {"prompt": 120, "completion": 7}
    assert status["model"]["turn"]["median"] >= status["model"]["reply"]["median"]
    assert [(key["name"][-7:], key["fault"]) for key in status["keys"]] == [("(key 1)", "rejected"), ("(key 2)", None)]
    measured = await figures(root)
    assert (measured["mud_runs_total", "narrator", "ok"], measured["mud_run_tokens_total", "prompt"]) == (1, 120)
    assert "secret" not in json.dumps(status) + str(measured)


async def test_the_status_has_the_errors_of_the_last_reload(site, admin, own_world):
    server = await site(world=own_world)
    root = await admin(server)
    area = own_world / "areas" / "harbour.yaml"
    area.write_text(area.read_text().replace("east: boathouse", "east: boathuose"))
    await server.game.reloader.reload()
    (problem,) = (await root.json("/admin/status"))["reload_errors"]
    assert "harbour.yaml:7" in problem and "boathuose" in problem


async def test_a_diff_is_decided_only_with_the_token_and_only_once(narrated, model, admin, own_world):
    server = await narrated(world=own_world, llm_context_tokens=64_000)
    root, bo = await admin(server), await appoint(server, "Bo", "builder")
    model.replies, before = a_mill(), files_of(own_world)
    await bo.types(f"/build {REQUEST}")
    await until(lambda: model.requests and not server.game.builds.builder.running)
    assert [each["number"] for each in await root.json("/admin/proposals")] == [1]
    assert (await root.post("/admin/proposals/1/accept", **{"X-CSRF-Token": ""})).status == 403
    assert (await root.post("/admin/proposals/1/reject")).status == 200
    assert [(await root.post(f"/admin/proposals/{number}/accept")).status for number in (1, 2, "x")] == [409, 409, 400]
    assert (await root.json("/admin/proposals"), files_of(own_world)) == ([], before)
    (run,) = await root.json("/admin/runs")
    assert (run["agent"], run["line"], run["fault"]) == ("builder", REQUEST, "")


async def test_health_is_public_and_metrics_take_the_token(site, web_client):
    server = await site(metrics_token=TOKEN)
    await server.join("Ada")
    anyone = web_client(server)
    assert await (await anyone.get("/healthz")).text() == "ok\n"
    assert (await figures(anyone, Authorization=f"Bearer {TOKEN}"))["mud_players",] == 1
    for wrong in ("Bearer ", f"Bearer {TOKEN}x", TOKEN):
        assert (await anyone.get("/metrics", Authorization=wrong)).status == 401
    assert (await anyone.get("/admin/status", Authorization=f"Bearer {TOKEN}")).status == 401
    await server.game.close()
    assert (await anyone.get("/healthz")).status == 503


async def test_runs_go_with_their_character(narrated, admin):
    server = await narrated()
    root, ada, bo = await admin(server), await server.join("Ada"), await server.join("Bo")
    for player in (ada, bo):
        await player.types("ponder the fog")
    await ada.types("/delete-account")
    ada.send(PASSWORD)
    await ada.last_words()
    assert [run["name"] for run in await root.json("/admin/runs")] == ["Bo"]


async def test_only_the_newest_runs_are_kept(store, monkeypatch):
    monkeypatch.setattr(runs, "KEPT_RUNS", 3)
    for run in range(1, 8):
        store.runs.add("@ada", RunEvent(run, 0, BEGAN, 0, {"line": "\ud800 北"}))
        store.runs.add("@ada", RunEvent(run, 1, ENDED, 0, {}))
        if run % 2:
            await store.committer.durable()
    assert [event.run for event in await store.runs.outlines()] == [5, 5, 6, 6, 7, 7]
    assert (await store.runs.steps(7))[0].body == {"line": "\ud800 北"}


def test_a_long_text_keeps_its_beginning_and_end():
    (text,) = clipped({"messages": ["rules" + "x" * 1_000_000 + "the line"]})["messages"]
    assert text.startswith("rules") and text.endswith("the line") and len(text) < LONGEST_TEXT + 10
