"""The console in a real browser, and markup on both pages."""

import asyncio

from mud.text import verbatim
from tests.support.browsers import make_admin
from tests.support.scripted_build import REQUEST, a_mill
from tests.support.scripted_model import action
from tests.support.staff import appoint

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"


async def test_markup_stays_text_and_only_an_admin_sees_the_console(narrated, model, browser):
    server = await narrated(llm_turn_seconds=120)
    ada = await (await browser(server)).join("Ada")
    bo = await server.join("Bo")
    await bo.types(f"say {MARKUP}")
    await ada.sees(MARKUP, "#story .speech")

    may_go_on = asyncio.Event()

    async def after_a_while(_request):
        await may_go_on.wait()
        return "The tide turns. A gull reads <img src=x onerror=alert(2)> and leaves."

    model.replies = [action("take pebble"), action(f"emote reads {MARKUP}"), after_a_while]
    await ada.types(f"pocket something smooth {MARKUP}", until=f"reads {MARKUP}")

    assert (await ada.page.request.get("/admin")).status == 403
    assert not await ada.page.is_visible("#to-console")
    root = await browser(server)
    await server.join("Root")
    await make_admin(server, "Root")
    await root.page.goto("/admin")
    await root.sign_in("Root", "connect")
    await root.sees("Ada", "#players")
    await root.sees("running", "#runs")
    await root.sees("take pebble", "#steps")
    await root.page.reload()
    await root.sees(MARKUP, "#steps h3")
    may_go_on.set()
    await root.sees("onerror=alert(2)", "#steps")
    await ada.sees("The tide turns.", "#story .prose")

    # The narrator's own filter takes some markup out, so this goes round it.
    (player,) = (player for player in server.game.players.values() if player.name == "Ada")
    player.tell(verbatim(f"Unfiltered {MARKUP}").styled("prose"))
    await ada.sees(f"Unfiltered {MARKUP}")
    await ada.clicks("History")
    for words in (f"pocket something smooth {MARKUP}", "Bo says"):
        await ada.sees(words, "#entries")
    for reader in (ada, root):
        assert await reader.page.locator("img[src=x], b:has-text('bold')").count() == 0


async def test_an_admin_reads_a_build_and_accepts_its_diff(narrated, model, own_world, browser):
    server = await narrated(world=own_world, llm_context_tokens=64_000)
    bo = await appoint(server, "Bo")
    model.replies = a_mill()
    await bo.types(f"/build {REQUEST} {MARKUP}")
    console = await browser(server)
    await console.page.goto("/admin")
    await console.sign_in("Bo", "connect")
    await console.sees("+      east: mill", "#proposals .added")
    await console.sees(MARKUP, "#proposals h3")
    await console.sees("write_file", "#steps")
    assert "mill" not in server.game.engine.world.rooms
    await console.clicks("Accept")
    await console.sees("None waiting.", "#proposals")
    await bo.hears("The world has been reloaded")
    await bo.types("east")
    assert "The Haunted Mill" in await bo.types("east")
