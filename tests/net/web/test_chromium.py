"""The book, in a real browser. Starting one is slow, so each test is a whole sitting."""

import asyncio
import base64
import wave

from mud.media.messages import audio, picture
from scripts.dev.server import free_port
from tests.net.test_real_clients import needs, spawn, ssh, types
from tests.support.browsers import until
from tests.support.clients import PASSWORD
from tests.support.scripted_model import Answer, error

ONE_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


async def test_play_save_refresh_load_and_read_the_history(site, browser):
    ada = await browser(await site())
    page = ada.page
    await ada.sign_in("Ada", "connect")
    await ada.sees("Nobody has that name", "#refusal")
    await ada.join("Ada")
    assert await page.locator("#map .place").count() == 1

    await ada.clicks("grey pebble", "#at-hand")
    await ada.clicks("Take", "#menu")
    await ada.sees("grey pebble", "#pack")
    await ada.clicks("Saves")
    await page.fill("[name=slot]", "on the quay")
    await ada.clicks("Save", "#saves")
    await ada.sees("The Quay", "#slots")
    await page.keyboard.press("Escape")

    await ada.story.locator(".exits .mention", has_text="north").click()
    await ada.sees("Light the Beacon", "#quests")
    await ada.types("take lantern", until="You take the storm lantern")
    assert await page.locator("#map .place").count() == 2
    before = await ada.story.inner_text()

    await page.reload()
    await ada.sees("storm lantern", "#pack")
    assert await ada.story.inner_text() == before

    await ada.clicks("Saves")
    await ada.clicks("Load", "#slots")
    await ada.sees("The Quay", "#map figcaption")
    assert await page.inner_text("#pack") == "grey pebble"

    await ada.line.focus()
    await page.evaluate("""(text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }""", "".join(f"say line {number}\r\n" for number in range(120)))  # fmt: skip
    await ada.sees("line 119", "#story .answer:last-child")
    assert await ada.story.locator(".passage").count() == 50

    await ada.clicks("History")
    await ada.sees("say line 119", "#entries")
    assert "take grey pebble" not in await page.inner_text("#entries")
    await ada.clicks("Earlier pages")
    await ada.sees("take grey pebble", "#entries .entry:not(.taken-back)")
    await ada.sees("take lantern", "#entries .taken-back")
    assert (await page.inner_text("#entries")).count("Saved as on the quay") == 1
    await page.keyboard.press("Escape")

    await ada.clicks("Sign out")
    await page.locator("#sign-in").wait_for()


async def test_a_double_click_saves_once_and_deletes_nothing(site, browser):
    server = await site()
    ada = await (await browser(server)).join("Ada")
    page, (player,) = ada.page, server.game.players.values()

    async def slots():
        await page.keyboard.press("Escape")
        await ada.types("score", until="experience")  # Lines run in order, so every click has had its effect.
        await ada.clicks("Saves")
        await ada.sees("inn", "#slots")
        return {slot.name: slot.place for slot in await server.game.saves.slots(player.character)}

    await ada.types("/save", until="Saved")
    await ada.types("north", until="The Drowned Bell")
    await ada.clicks("Saves")
    await page.fill("[name=slot]", "inn")
    await page.dblclick("#save-as button")
    await page.click("#save-as button")
    await page.press("[name=slot]", "Enter")
    both = {"quicksave": "The Quay", "inn": "The Drowned Bell"}
    assert await slots() == both

    row = page.locator("#slots li", has_text="quicksave")
    await row.get_by_role("button", name="Delete").dblclick()
    await row.get_by_role("button", name="Keep").click()
    for _slow_click in range(2):
        await row.locator("button").last.click()
    assert await slots() == both

    await row.get_by_role("button", name="Delete").click()
    await row.get_by_role("button", name="Really?").dblclick()
    assert await slots() == {"inn": "The Drowned Bell"}
    assert "/load" not in await ada.story.inner_text()


async def test_history_has_each_thing_once_and_in_order(narrated, model, painter, browser):
    server = await narrated(llm_turn_seconds=300, image_url=painter.url, image_model="painter")
    ada, bo = await (await browser(server)).join("Ada"), await server.join("Bo")
    may_go_on = asyncio.Event()

    async def after_a_while(_request):
        await may_go_on.wait()
        return "The tide turns."

    model.replies = [after_a_while, Answer("Fog rolls in. And", stall=True), error(400, "Unknown field")]
    await ada.enters("ponder the tide")
    await until(lambda: model.requests)
    await bo.types("tell Ada meet me at noon")
    await ada.sees("meet me at noon")
    await ada.enters("/status")
    await ada.sees("Narrator: ready")
    may_go_on.set()
    await ada.sees("The tide turns.")
    await ada.types("score", until="experience")

    await ada.types("ponder the fog", until="Fog rolls in.")
    await ada.enters("/saves")  # It has to wait, and cuts the prose short.
    await ada.sees("You have no saves yet")
    await ada.enters("ponder the gulls")
    await ada.sees("refused the request")

    painter.answering.clear()
    await ada.types("/image", until="on its way")
    await ada.types("north", until="The Drowned Bell")
    painter.answering.set()
    await ada.story.locator("img").wait_for()

    expected = [
        *("ponder the tide", "The tide turns.", "meet me at noon", "/status", "Narrator: ready"),
        *("ponder the fog", "Fog rolls in.", "/saves", "You have no saves yet"),
        *("ponder the gulls", "refused the request", "/image", "on its way", "Low beams"),
    ]
    await ada.page.reload()
    await ada.sees("Low beams")
    await ada.clicks("History")
    await ada.page.wait_for_function("() => entries.querySelector('img[alt=\"Picture of The Quay\"]')?.naturalWidth")
    history = await ada.page.inner_text("#entries")
    assert [history.count(words) for words in expected] == [1] * len(expected)
    assert sorted(expected, key=history.index) == expected
    assert "/media/" not in history and "thinking" not in history
    assert "refused the request" in await (await server.join("Ada", "connect")).types("/history")


async def test_a_phone_a_keyboard_and_a_dropped_link(site, browser):
    server = await site()
    ada = await browser(server, viewport={"width": 360, "height": 700}, is_mobile=True, has_touch=True, locale="zh-CN")
    page, keys = ada.page, ada.page.keyboard
    await ada.sees("名字", "#sign-in")
    for typed, key in (("Ada", "Tab"), (PASSWORD, "Tab"), ("", "Tab"), ("", "Enter")):
        await keys.type(typed)
        await keys.press(key)
    await ada.sees("The Quay")

    await keys.type("take peb")
    await keys.press("Tab")
    await page.wait_for_function("() => document.activeElement.value === 'take pebble'")
    await keys.press("Enter")
    await ada.sees("You take the grey pebble", "#story .answer:last-child")
    await keys.type("half")
    await keys.press("ArrowUp")
    assert await ada.line.input_value() == "take pebble"
    await keys.press("ArrowDown")
    assert await ada.line.input_value() == "half"

    await ada.line.fill("")
    await keys.press("Shift+Tab")
    await keys.press("Enter")
    await ada.sees("notice", "#menu:popover-open")
    await keys.press("ArrowDown")
    await keys.press("Enter")
    await ada.sees("Wanted, someone to light the beacon")

    await keys.type("/password\n")
    await page.locator("#line[type=password]").wait_for()
    await keys.type("not-my-password\n")
    await ada.sees("Wrong password")
    await keys.press("ArrowUp")
    assert await ada.line.input_value() == "/password"
    assert "not-my-password" not in await page.content()

    await ada.types("/help", until="/save")
    assert await page.evaluate("() => [document.documentElement, story].every((box) => box.scrollWidth <= 360)")
    await page.tap("#turn-page")
    await ada.sees("grey pebble", "#pack")
    assert not await ada.story.is_visible()
    await page.tap("#turn-page")

    bo = await server.join("Bo")
    await ada.sees("Bo", "#at-hand")
    (ada_on_the_server,) = (player for player in server.game.players.values() if player.name == "Ada")
    ada_on_the_server.session.connection._writer._transport.abort()
    await bo.types("say while you were out")
    await ada.sees("while you were out")
    await ada.line.fill("/language zh")
    await keys.press("Enter")
    await ada.clicks("北", "#at-hand")
    await ada.clicks("red apple", "#at-hand")
    await ada.clicks("拿起", "#menu")
    await ada.sees("拿起red apple", "#story .typed")
    await page.tap("#turn-page")
    await ada.sees("red apple", "#pack")
    await page.locator("#map .place", has_text="Quay").tap()
    await ada.sees("The Quay", "#map figcaption")


async def test_a_picture_is_shown_and_speech_is_played(site, browser):
    server = await site()
    folder = server.settings["data"] / "media"
    folder.mkdir(exist_ok=True)
    (folder / "a1b2c3.png").write_bytes(base64.b64decode(ONE_PIXEL))
    with wave.open(str(folder / "d4e5f6.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    guest = await browser(server)
    await guest.clicks("or look around as a guest")
    await guest.sees("The Quay")
    await guest.types("look", until="The Quay")

    (player,) = server.game.players.values()
    player.tell(picture("https://mud.example/media/a1b2c3.png", "the quay"), audio(f"{server.url}/media/d4e5f6.wav"))
    await guest.page.wait_for_function("() => story.querySelector('img')?.naturalWidth === 1")
    assert await guest.story.locator("img").get_attribute("alt") == "Picture of the quay"
    await guest.page.wait_for_function("() => story.querySelector('audio')?.played.length === 1")


@needs("telnet")
@needs("ssh")
async def test_telnet_ssh_and_browser_players_see_each_other(site, browser, tmp_path):
    server = await site(ssh_port=free_port())
    cy = await (await browser(server)).join("Cy")

    def meet():
        with (
            spawn("telnet", "127.0.0.1", str(server.port)) as ada,
            ssh(server.settings["ssh_port"], "play", tmp_path / "known_hosts", "accept-new") as bo,
        ):
            for client, name in ((ada, "Ada"), (bo, "Bo")):
                client.expect_exact("> ")
                types(client, f"create {name} {PASSWORD}")
            for client, others in ((ada, "Cy and Bo"), (bo, "Cy and Ada")):
                client.sendline("look")
                client.expect(f"({others}|{' '.join(reversed(others.split()))}) are here")
            ada.sendline("say over telnet")
            bo.expect_exact("over telnet")
            bo.sendline("say over SSH")
            ada.expect_exact("over SSH")
            for client in (ada, bo):
                client.expect_exact("from a browser")

    async def answer():
        for words in ("over telnet", "over SSH"):
            await cy.sees(words)
        for name in ("Ada", "Bo"):
            await cy.sees(name, "#at-hand")
        await cy.line.fill("say from a browser")
        await cy.line.press("Enter")

    await asyncio.gather(asyncio.to_thread(meet), answer())
