"""The book, in a real browser. Starting one is slow, so each test is a whole sitting."""

import asyncio
import base64
import wave

from mud.media.messages import audio, picture
from tests.net.test_real_clients import needs, spawn, ssh, types
from tests.support.clients import PASSWORD
from tests.support.server import free_port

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
