"""What a load says stayed."""


async def test_what_an_earlier_load_took_back_is_not_said_to_have_stayed(game):
    ada, _bo = await game.join("Ada"), await game.join("Bo")
    await ada.save()
    ada.types("buy ribbon", "buy ribbon")
    await ada.load()
    ada.types("buy sword", "give sword to Bo")
    assert (await ada.load()).splitlines()[2:] == [
        "- You buy a sword for 10 coins. (Something that stays for Bo depends on it.)",
        "- You give the sword to Bo. (It involved Bo.)",
    ]
    assert (ada.holds, ada.coins) == ([], 20)


async def test_a_gift_that_came_back_is_not_mentioned(game):
    ada, bo = await game.join("Ada"), await game.join("Bo")
    ada.types("take pebble")
    await ada.save()
    ada.types("give pebble to Bo")
    bo.types("give pebble to Ada")
    assert await ada.load() == "Loaded quicksave."
    assert ada.holds == ["pebble"]
