import pytest

from tests.support.browsers import make_admin
from tests.support.clients import PASSWORD
from tests.support.invitations import PRIVATE, invite


@pytest.mark.parametrize(
    ("settings", "ways", "has_code"),
    [
        ({}, ["connect", "create", "guest"], False),
        (PRIVATE, ["connect", "create"], True),
        ({"registration": "closed"}, ["connect", "guest"], False),
    ],
)
async def test_the_title_page_offers_only_what_is_allowed(site, browser, settings, ways, has_code):
    page = (await browser(await site(**settings))).page
    await page.locator("#forgot", has_text="Forgot").wait_for()
    assert await page.locator("#sign-in [value]:visible").evaluate_all("all => all.map(each => each.value)") == ways
    assert await page.is_visible("[name=code]") == has_code


async def test_a_friend_joins_by_a_link_from_the_console_and_is_let_back_in_by_another(site, browser):
    server = await site(**PRIVATE)
    ada, bo = await browser(server), await browser(server)
    await ada.sign_in("Ada")
    await ada.sees("by invitation", "#refusal")
    await ada.page.fill("[name=code]", await invite(server))
    await ada.join("Ada")
    await make_admin(server, "Ada")
    await ada.page.goto("/admin")
    await ada.page.fill("#invite [name=uses]", "2")
    await ada.page.fill("#invite [name=note]", "<b>Bo</b>")
    await ada.clicks("Invite")
    link = await ada.page.locator("#invite-news input").first.input_value()

    await bo.page.goto(link)
    await bo.sees("You are invited", "#sign-in")
    await bo.page.fill("[name=name]", "Bo")
    await bo.page.fill("[name=password]", PASSWORD)
    await bo.page.press("[name=password]", "Enter")
    await bo.sees("The Quay")
    assert "#" not in bo.page.url
    await ada.sees("2. <b>Bo</b> · Ada1 of 2 left", "#invitations")
    await ada.clicks("Revoke")
    await ada.sees("None open", "#invitations")

    await ada.page.fill("#reset [name=name]", "ada")
    await ada.clicks("Make a reset link")
    await ada.sees("Ada is an admin", "#reset-news")
    await ada.page.fill("#reset [name=name]", "bo")
    await ada.clicks("Make a reset link")
    link = await ada.page.locator("#reset-news input").first.input_value()
    await bo.sees("reset your password")
    await bo.page.goto(link)
    await bo.sees("Choose a new password", "#sign-in")
    await bo.page.fill("[name=password]", "rope and resin")
    await bo.page.press("[name=password]", "Enter")
    await bo.sees("The Quay")
    assert "The Quay" in await (await server.connect()).types("connect Bo rope and resin")


async def test_only_an_admins_own_page_may_invite_or_reset(site, web_client):
    server = await site()
    nobody, bo, ada = (
        web_client(server),
        await web_client(server).sign_in("Bo"),
        await web_client(server).sign_in("Ada"),
    )
    await make_admin(server, "Ada")
    assert [(await each.get("/admin/invitations")).status for each in (nobody, bo)] == [401, 403]
    for path in ("/admin/invitations", "/admin/invitations/1/revoke", "/admin/password-resets"):
        assert [(await each.post(path, {"name": "Bo"})).status for each in (nobody, bo)] == [401, 403]
        assert (await ada.post(path, {"name": "Bo"}, **{"X-CSRF-Token": "stale"})).status == 403
    for body, status in [({"uses": []}, 400), ({"uses": 0}, 409), ({"uses": 1.5}, 409), ({"lifetime": "soon"}, 409)]:
        assert (await ada.post("/admin/invitations", body)).status == status
    assert await server.game.store.audit.newest(1) == []
