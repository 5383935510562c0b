from mud.store import open_store


async def test_the_log_is_known_to_end_only_until_another_program_adds_to_it(store, db_url, tmp_path):
    can_tell = store.database.file is not None
    assert store.audit.ends_at(0) == can_tell
    console = await open_store(db_url, tmp_path / "data", exclusive=False)
    await console.audit.note("(console)", "kick", "Ada")
    await console.close()
    assert not store.audit.ends_at(0)
    assert store.audit.ends_at(await store.audit.last_number()) == can_tell
