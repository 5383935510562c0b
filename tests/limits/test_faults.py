from mud.engine.core.turn import Turn


async def test_a_command_that_breaks_halfway_changes_nothing_and_hurts_nobody(serve, monkeypatch, caplog):
    server = await serve()
    ada, bo = await server.join("Ada"), await server.join("Bo")
    report = Turn.report

    def break_after_reporting(turn, *arguments, **keywords):
        report(turn, *arguments, **keywords)
        raise ZeroDivisionError

    with monkeypatch.context() as patched:
        patched.setattr(Turn, "report", break_after_reporting)
        assert "nothing has changed" in (answer := await ada.types("take pebble"))
    assert "You take" not in answer
    assert [record.exc_info[0] for record in caplog.records] == [ZeroDivisionError]
    assert "pebble" not in await ada.types("inventory")
    assert "Ada takes" not in await bo.types("look")

    await server.restart()
    assert await (await server.join("Bo", "connect")).types("take pebble") == "You take the grey pebble."
