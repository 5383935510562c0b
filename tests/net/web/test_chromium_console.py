"""The console in a real browser, and markup on both pages."""

import asyncio

from mud.text import verbatim
from tests.support.browsers import make_admin, until
from tests.support.cards import as_json, card, png
from tests.support.scripted_build import REQUEST, a_mill
from tests.support.scripted_media import failure
from tests.support.scripted_model import Answer, action, error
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
    await console.sees("None waiting.", "#no-proposals")
    await bo.hears("The world has been reloaded")
    await bo.types("east")
    assert "The Haunted Mill" in await bo.types("east")


async def test_a_verdict_shows_at_once_stays_in_its_place_and_can_be_taken_back(narrated, model, own_world, browser):
    server = await narrated(world=own_world, llm_context_tokens=64_000)
    bo, builder = await appoint(server, "Bo"), server.game.builds.builder
    for _build in range(2):
        model.replies = a_mill()
        await bo.types(f"/build {REQUEST}")
        await until(lambda: not builder.running)
    console = await browser(server, viewport={"width": 1200, "height": 1500})
    page = console.page
    await page.goto("/admin")
    await console.sign_in("Bo", "connect")
    await console.sees("2. Bo", "#proposals h3")
    first = page.locator("#proposals article").first
    reject = first.get_by_role("button", name="Reject")
    await reject.dblclick()
    await console.sees("Rejected", "#proposals article:first-child [role=status]")
    await reject.click(force=True)
    assert await reject.is_disabled()
    assert [each.status for each in await builder.recent()] == ["rejected", "pending"]

    await page.reload()
    await page.click("#decided-earlier summary")
    await console.clicks("Take back", "#decided")
    reopened = page.locator("#proposals article", has_text="1. Bo")
    await reopened.get_by_role("button", name="Accept").click()
    await console.sees("Accepted", "#proposals [role=status]")
    assert "mill" in server.game.engine.world.rooms
    await reopened.get_by_role("button", name="Take back").click()
    await console.sees("Reverted", "#proposals [role=status]")
    assert "mill" not in server.game.engine.world.rooms

    await page.goto("/")
    await console.sees("The Quay")
    await console.types("/build show 2", until="east: mill")
    added = console.story.locator("pre.diff .added", has_text="east: mill")
    assert await added.text_content() == "+      east: mill"
    assert "monospace" in await added.evaluate("(line) => getComputedStyle(line).fontFamily")


async def test_a_link_to_a_failed_run_leads_to_its_reason_and_every_key_is_in_view(narrated, model, painter, browser):
    keys = ",".join(f"sk-secret-{number}" for number in range(8))
    pictures = {"image_url": painter.url, "image_model": "painter", "image_api_key": "sk-secret-a,sk-secret-b"}
    server = await narrated(llm_api_keys=keys, llm_turn_seconds=300, **pictures)
    root = await appoint(server, "Root")
    model.replies = [error(400, "Unknown field: wibble"), Answer("Fog rolls in. And", stall=True)]
    painter.replies = [failure(401, "Incorrect key")]
    await root.types("/image")
    await root.gets("Picture of")
    await root.types("ponder the gulls")
    root.send("ponder the fog")
    await until(lambda: len(model.requests) == 2)
    root.send("/stop")
    await root.gets("Stopped.")
    failed = (await server.game.store.runs.outlines())[0].run

    console = await (await browser(server)).join("Ada")
    page = console.page
    assert (await page.goto(f"/admin#{failed}")).status == 403
    await page.get_by_role("link", name="Back to the story").click()
    await console.sees("The Quay")
    await page.goto(f"/admin#{failed}")
    await console.clicks("Sign in as someone else")
    await console.sign_in("Root", "connect")
    await console.sees("ponder the gulls", "#steps h3")
    await console.sees("Unknown field: wibble", "#steps .bad")
    await console.sees("Unknown field: wibble", "#runs [aria-current]")
    await console.sees("stopped", "#runs li:first-child .bad")

    rows = await page.locator("#keys .row").all_inner_texts()
    assert len(rows) == 10 and "sk-secret" not in await page.content()
    assert [row.split()[-1] for row in rows if row.startswith("Pictures")] == ["rejected", "healthy"]
    assert await page.evaluate("() => keys.scrollHeight <= keys.clientHeight")
    await page.goto("/admin#1")
    await console.sees("not kept any more", "#steps")


async def test_an_admin_describes_an_area_and_drops_a_card(narrated, model, own_world, browser):
    server = await narrated(world=own_world, llm_context_tokens=64_000)
    await appoint(server, "Bo")
    console = await browser(server)
    await console.page.goto("/admin")
    await console.sign_in("Bo", "connect")
    model.replies = a_mill()
    await console.page.get_by_label("Describe an area").fill(REQUEST)
    await console.clicks("Write it")
    await console.sees("+      east: mill", "#proposals .added")

    await console.page.set_input_files("#card-files", {"name": "cat.png", "mimeType": "image/png", "buffer": png()})
    await console.sees("cat.png was not imported", "#addition-news .bad")
    dragged = await console.page.evaluate_handle(
        "text => { const held = new DataTransfer(); held.items.add(new File([text], 'ilse.json')); return held; }",
        as_json(card()).decode(),
    )
    await console.page.dispatch_event("#cards", "drop", {"dataTransfer": dragged})
    await console.clicks("Accept", "#proposals article:has-text('ilse.json')")
    await until(lambda: "ilse" in server.game.engine.world.npcs)
