import asyncio

import pytest

from mud.store import NameTaken, open_store


async def test_names_compare_the_same_on_every_database(store):
    zoe = await store.accounts.create("Zoë", "first")
    for same in ("zoë", "ZOË", "Zoe\u0308", "Ｚｏë"):
        assert await store.accounts.find(same) == zoe
        with pytest.raises(NameTaken):
            await store.accounts.create(same, "second")
    assert await store.accounts.find("Zoe") is None
    assert (await store.accounts.create("Zoe", "third")).character != zoe.character
    assert (await store.accounts.find("zoë")).password_hash == "first"


@pytest.mark.parametrize("names", [("𠮷田", "𠀋田"), ("はは", "ばば"), ("İz", "Iz")])
async def test_names_that_a_collation_would_confuse_are_apart(store, names):
    for name in names:
        await store.accounts.create(name, "hash")
    assert tuple([(await store.accounts.find(name)).name for name in names]) == names


async def test_of_many_who_create_one_name_at_once_one_gets_it(store):
    tries = [store.accounts.create("Ada", str(number)) for number in range(6)]
    results = await asyncio.gather(*tries, return_exceptions=True)
    (winner,) = (result for result in results if not isinstance(result, NameTaken))
    assert await store.accounts.find("Ada") == winner


async def test_a_reserved_name_is_no_account_until_it_is_created(store):
    character = await store.accounts.reserve("ada")
    assert await store.accounts.find("ada") is None
    assert not await store.accounts.set_role("ada", "admin")
    account = await store.accounts.create("Ada", "hash")
    assert (account.name, account.character, account.is_admin) == ("Ada", character, False)


async def test_a_name_that_is_used_again_is_another_character(store):
    first = await store.accounts.create("Ada", "hash")
    await store.accounts.delete("ADA")
    assert (await store.accounts.create("Ada", "hash")).character != first.character


async def test_accounts_can_be_changed_beside_a_running_server(store, db_url, tmp_path):
    await store.accounts.create("Ada", "old")
    visitor = await open_store(db_url, tmp_path / "data", exclusive=False)
    assert await visitor.accounts.set_role("ada", "admin")
    assert await visitor.accounts.set_role("ada", "admin")
    assert await visitor.accounts.set_password("ada", "new")
    assert await visitor.accounts.set_ssh_keys("ada", ["ssh-ed25519 AAAA"])
    assert not await visitor.accounts.set_role("Bo", "admin")
    await visitor.close()
    ada = await store.accounts.find("Ada")
    assert (ada.is_admin, ada.password_hash, ada.ssh_keys) == (True, "new", ("ssh-ed25519 AAAA",))


async def test_named_values(store):
    store.values.set("tokens of a", {"today": 5})
    store.values.set("Tokens of b", 6)
    store.values.set("gone", 1)
    store.values.set("gone", None)
    assert await store.values.get("gone") is None
    assert await store.values.get("Tokens of b") == 6
    assert await store.values.get("tokens of a") == {"today": 5}
