"""The console's game master section, over HTTP and in a real browser."""

from tests.support.browsers import make_admin
from tests.support.staff import appoint

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


async def test_a_request_is_checked_and_a_refusal_says_why(site, web_client):
    server = await site()
    bo = await server.join("Bo")
    root = await web_client(server).sign_in("Root")  # Who has never entered the world.
    await make_admin(server, "Root")
    gift = {"who": "Bo", "what": "coins", "count": "3"}
    for action, body, status, words in (
        ("give", gift | {"count": 3}, 400, "these strings: who, what, count"),
        ("give", ["Bo"], 400, "JSON object"),
        ("smite", gift, 404, ""),
        ("give", gift | {"count": "three"}, 409, "whole number"),
        ("give", gift | {"what": ""}, 409, "Nothing of that kind"),
        ("give", gift | {"who": "me"}, 409, "has not entered the world"),
        ("sheet", {"who": ""}, 409, "No player is called"),
        ("sheet", {"who": "\ud800\x00"}, 409, "No player is called"),
        ("teleport", {"who": "Bo", "place": "here"}, 409, "has not entered the world"),
        ("say", {"npc": "Marta", "words": "Hello?"}, 409, "No player is with Marta"),
    ):
        response = await root.post(f"/admin/game-master/{action}", body)
        assert (response.status, words in await response.text()) == (status, True), body
    assert (await root.post("/admin/game-master/give", gift, **{"X-CSRF-Token": ""})).status == 403
    assert (await root.post("/admin/game-master/give", gift)).status == 200
    assert "You have 3 coins." in await bo.types("inventory")
    chinese = await root.post("/admin/game-master/sheet", {"who": "Bo"}, **{"Accept-Language": "zh-CN"})
    assert (await chinese.json())["title"] == "Bo（在线）"
    await bo.types("north")
    assert (await root.post("/admin/game-master/say", {"npc": "Marta", "words": "A\r\n\x1b[2Jb\ud800"})).status == 200
    assert (await bo.hears("Marta says")).startswith('Marta says, "A b')


async def test_an_admin_runs_the_game_from_the_console(site, own_world, browser):
    settings = own_world / "world.yaml"
    settings.write_text(settings.read_text() + "counters:\n  nerve: {start: 3}\n")
    server = await site(world=own_world)
    await appoint(server, "Ada")
    bo = await (await browser(server)).join("Bo")
    console = await browser(server)
    page = console.page
    await page.goto("/admin")
    await console.sign_in("Ada", "connect")

    async def submit(button, answer, **fields):
        for name, value in fields.items():
            await page.fill(f"#game-master [name={name}]", value)
        await console.clicks(button, "#game-master")
        await console.sees(answer, "#game-master")

    await submit("Show", "Did you mean Bo?", who="Bob")
    await submit("Show", "The Quay (quay)", who="Bo")
    await page.locator("#gm-flags option[value=trusted]").wait_for(state="attached")
    await submit("Set", "Bo: trusted is now on.", flag="trusted")
    await submit("Clear", "Bo: trusted is now off.")
    await submit("Change", "nerve 5", counter="nerve", value="+2")
    await submit("Move", "The Drowned Bell (inn)", place="inn")
    await submit("Give", "You give the crowbar to Bo.", what="crowbar")
    await console.sees("crowbar", "#gm-sheet")
    await bo.sees("A game master gives you the crowbar.")
    await submit("Take", "You take the crowbar from Bo.")
    await submit("Say", "Marta is heard by Bo.", npc="marta", words=MARKUP)
    await bo.sees(MARKUP, "#story .speech")
    await submit("Set", f"{MARKUP} is now on", flag=MARKUP)
    await console.sees(MARKUP, "#gm-sheet")
    for reader in (bo, console):
        assert await reader.page.locator("img[src=x], b:has-text('bold')").count() == 0
    changes = [each for each in await server.game.store.audit.newest(50) if each.actor == "Ada"]
    assert {each.action for each in changes} == {"stat", "flag", "counter", "teleport", "give", "take", "say"}
