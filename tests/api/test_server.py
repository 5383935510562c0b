"""Plug-ins in a real server: a crash, an exported save, and the narrator."""

from pathlib import Path

from tests.support.process import ServerProcess, run_mud
from tests.support.scripted_model import ScriptedModel, action, call, prompt_of, tools_of
from tests.support.server import SALTMARSH

FISHING = str(Path(__file__).with_name("fishing.py"))


async def test_state_and_saveables_survive_kill_9_and_can_still_be_undone(tmp_path):
    async with ServerProcess(tmp_path, plugins=FISHING) as server:
        ada = await server.join("Ada")
        for line in ("fish with pebble", "fish with pebble", "/diary calm"):
            await ada.types(line)
        server.kill()
        await server.start()
        ada = await server.join("Ada", how="connect")
        assert "2 caught, 1 left." in await ada.types("tally")
        assert "Diary: calm" in await ada.types("/diary")
        assert "Undone: You land fish 2." in await ada.types("/undo")
        assert "1 caught, 2 left." in await ada.types("tally")


def test_an_exported_save_carries_a_plugins_state(tmp_path):
    def play(data, lines):
        flags = ("--world", SALTMARSH, "--narrator", "off", "--embedder", "off", "--plugins", FISHING)
        return run_mud("play", "--data", data, *flags, cwd=tmp_path, stdin=lines).stdout

    play("old", "fish with pebble\n/diary calm\n/save trip\n")
    assert run_mud("saves", "export", "play", "--data", "old", cwd=tmp_path).returncode == 0
    imported = run_mud("saves", "import", "--data", "new", cwd=tmp_path)
    assert imported.returncode == 0, imported.stderr
    said = play("new", "tally\n/diary\n")
    assert "1 caught, 2 left." in said and "Diary: calm" in said


async def test_the_narrator_is_told_of_a_plugin_and_uses_its_verb_and_tool(serve):
    async with ScriptedModel() as model:
        server = await serve(plugins=FISHING, narrator="api", llm_url=model.url, llm_model="scripted")
        ada = await server.join("Ada")
        model.replies += [action("fish with pebble"), call("scare_fish", how_many="1")]
        told = await ada.types("I fancy something fresh for supper, and make a din about it")
        assert "You land fish 1." in told and "Fish scatter." in told
        first = next(request for request in model.requests if "scare_fish" in tools_of(request))
        assert "Extra command fish with ROD" in prompt_of(first) and "Cast a line." in prompt_of(first)
        assert "3 fish swim here." in prompt_of(first)
        assert "1 caught, 1 left." in await ada.types("tally")
        await ada.types("/undo")
        assert "0 caught, 3 left." in await ada.types("tally")


async def test_the_pick_style_offers_a_plugins_verb_and_runs_it(serve):
    def pick_fishing(request):
        menu = request["messages"][-1]["content"].splitlines()
        [line] = [line for line in menu if ". fish with the grey pebble" in line]
        return line.partition(".")[0]

    async with ScriptedModel() as model:
        server = await serve(plugins=FISHING, narrator="api", llm_url=model.url, llm_model="scripted", llm_style="pick")
        ada = await server.join("Ada")
        model.replies += [pick_fishing, "The water settles."]
        assert "You land fish 1." in await ada.types("I dangle the pebble in the sea and hope for a bite")
        assert "1 caught, 2 left." in await ada.types("tally")
