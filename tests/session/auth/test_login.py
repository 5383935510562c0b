import pytest

from tests.support.clients import PASSWORD


@pytest.mark.parametrize("name", ["Bo", "Zoë", "小明", "प्रिया", "007", "x" * 24])
async def test_names_may_be_in_any_script(serve, name):
    player = await (await serve()).join(name)
    assert f"You: {name} (player)" in await player.types("/status")


async def test_each_mistake_gets_its_own_message_and_another_try(serve):
    server = await serve()
    await server.join("Zoë")
    visitor = await server.connect()
    for line, message in [
        (f"create A {PASSWORD}", "2 to 24 letters or digits"),
        (f"create {'x' * 25} {PASSWORD}", "2 to 24 letters or digits"),
        (f"create ../Ada {PASSWORD}", "2 to 24 letters or digits"),
        (f"create Ada\u3164 {PASSWORD}", "2 to 24 letters or digits"),
        (f"create Play {PASSWORD}", "reserved"),
        (f"create Guest7 {PASSWORD}", "reserved"),
        (f"create ZOE\u0308 {PASSWORD}", "taken"),
        ("create Ada abc", "6 to 200 characters"),
        (f"connect Zoe {PASSWORD}", "No account has that name"),
        ("connect Zoë not-her-password", "Wrong password for Zoë."),
        ("what is this place", "create NAME PASSWORD"),
        ("", "create NAME PASSWORD"),
    ]:
        answer = await visitor.types(line)
        assert message in answer
        assert PASSWORD not in answer
    assert "The Quay" in await visitor.types(f"  CONNECT  zoë  {PASSWORD} ")


async def test_a_bare_name_is_guided_to_a_new_account(serve):
    server = await serve()
    ada = await server.connect()
    assert (await ada.types("Ada")).endswith("Choose a password:")
    assert "6 to 200" in await ada.types("abc")
    assert await ada.types("a long pass phrase") == "Password again:"
    assert "differ" in await ada.types("a long pass fraise")
    await ada.types("a long pass phrase")
    assert "The Quay" in await ada.types("a long pass phrase")
    assert "The Quay" in await (await server.connect()).types("connect Ada a long pass phrase")


async def test_two_who_ask_for_one_name_at_once_get_one_account(serve):
    server = await serve()
    rivals = [await server.connect(), await server.connect()]
    for number, rival in enumerate(rivals):
        rival.send(f"create Ada password-{number}")
    assert sorted(["taken" in await rival.answer() for rival in rivals]) == [False, True]


async def test_a_password_can_be_changed_by_one_who_knows_it(serve):
    server = await serve()
    ada = await server.join("Ada")
    await ada.types("/password")
    assert "Wrong password" in await ada.types("a guess")
    for line in ("/password", PASSWORD, "rope-and-resin"):
        await ada.types(line)
    assert "is changed" in await ada.types("rope-and-resin")
    visitor = await server.connect()
    assert "Wrong password" in await visitor.types(f"connect Ada {PASSWORD}")
    assert "The Quay" in await visitor.types("connect Ada rope-and-resin")


async def test_the_greeting_does_not_wait_for_ever(serve):
    idler = await (await serve(login_seconds=0.05)).connect()
    assert "too long to log in" in await idler.last_words()


async def test_wrong_passwords_are_limited_and_right_ones_are_free(serve):
    server = await serve(no_throttle=False, failed_logins_per_hour=2)
    await server.join("Ada")
    for _ in range(3):
        assert "The Quay" in (await server.join("Ada", "connect")).arrival
    guesser = await server.connect()
    answers = [await guesser.types(f"connect Ada guess-{number}") for number in range(3)]
    assert [answer.split()[0] for answer in answers] == ["Wrong", "Wrong", "Too"]
    assert await server.game.auth.connect("Ada", PASSWORD, "another address")


async def test_one_address_gets_only_so_many_connections_and_newcomers(serve):
    server = await serve(no_throttle=False, connections_per_address=2, new_players_per_hour=1)
    ada, bo = await server.join("Ada"), await server.connect()
    assert "Too many new players" in await bo.types("guest")
    assert "too many connections" in await (await server.connect(greeted=False)).last_words()
    await ada.types("/quit")
    await ada.last_words()
    assert "Welcome" in (await server.connect()).greeting


async def test_no_throttle_lifts_those_limits(serve):
    server = await serve(no_throttle=True, connections_per_address=1, new_players_per_hour=1)
    for _ in range(3):
        assert "The Quay" in await (await server.connect()).types("guest")
