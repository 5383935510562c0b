import re
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.catalog import Catalog

from mud.content.loader import load_world
from mud.engine.core.grammar import Command
from mud.engine.parser.matcher import IncompleteCommand, Matcher
from mud.engine.parser.parse import parse
from mud.languages import LANGUAGES, catalogue_for, language_accepted, language_named
from mud.text import _, all_of, ngettext
from scripts.dev import translate
from scripts.dev.translate import faults_in, read_catalogue, source_messages
from tests.support.engine_harness import EngineHarness

FERRY = Path(__file__).parents[2] / "examples" / "qingshi-ferry"


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_the_catalogue_is_complete(code):
    assert list(faults_in(read_catalogue(code), source_messages())) == [], "run: python -m scripts.dev.translate"


def test_an_update_changes_only_what_it_must(tmp_path, monkeypatch):
    file, source = tmp_path / "zh.po", Catalog()
    monkeypatch.setattr(translate, "po_file", lambda code: file)
    source.add("{Who} nods.", locations=[("socials.py", 0)])
    file.write_text(by_hand := 'msgid "{Who} nods."\nmsgstr "{Who}点头。"\n')
    assert (translate.update("zh", source), file.read_text()) == ([], by_hand)
    source.add("New.")
    assert translate.update("zh", source) == ["missing: 'New.'"]
    before = file.read_text()
    source.add("Newer.")
    translate.update("zh", source)
    assert "点头" in before
    assert file.read_text().removeprefix(before).split() == ["msgid", '"Newer."', "msgstr", '""']


def test_each_kind_of_fault_is_found():
    source, catalogue = Catalog(), Catalog("zh")
    for message in ("New.", "Blank.", "Unsure.", "{Who} nods.", "{n:+} up.", "{a} broke.", "{Who} waves."):
        source.add(message)
    translated = {"Blank.": "", "{Who} nods.": "{other}点头。", "{n:+} up.": "{n}", "{a} broke.": "{a", "Old.": "旧。"}
    for message, translation in {**translated, "{Who} waves.": "{who}挥手。"}.items():
        catalogue.add(message, translation)
    catalogue.add("Unsure.", "也许。", flags=["fuzzy"])
    assert list(faults_in(catalogue, source)) == [
        *(f"missing: {message!r}" for message in ("New.", "Blank.", "Unsure.")),
        *(f"placeholders differ: {message!r}" for message in ("{Who} nods.", "{n:+} up.", "{a} broke.")),
        "stale: 'Old.'",
    ]


def test_values_lists_and_plurals_are_translated_with_their_message():
    chinese = catalogue_for("zh-CN")
    assert _("You carry {things}.", things=all_of(["甲", "乙", "丙"])).render(chinese) == "你带着甲、乙和丙。"
    assert (
        _("You have {money}.", money=ngettext("{count} coin", "{count} coins", 1)).render(chinese) == "你有 1 枚金币。"
    )
    assert _("You wait a moment.").render(catalogue_for("tlh")) == "You wait a moment."


def test_a_language_is_found_by_any_of_its_names():
    assert {language_named(name) for name in ("zh", "ZH-cn", "zh_CN.UTF-8", " 中文", "Chinese")} == {"zh"}
    assert language_named("../zh") is None
    assert language_accepted("fr-CH, fr;q=0.9, zh;q=0.8, en;q=0.7") == "zh"


def test_english_never_loads_babel():
    script = "import sys, mud.languages as found; found.catalogue_for('en'); sys.exit('babel' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


@pytest.fixture
def ming():
    return EngineHarness(load_world(FERRY)).join("小明")


def in_chinese(player, line):
    reply = player.engine.play(player.id, line)
    outcomes = reply.outcomes + (player.engine.fall_back(player.id, reply.handoff) if reply.handoff else [])
    return "\n".join(text.render(catalogue_for("zh")) for outcome in outcomes for text in outcome.told[player.id])


def reading_of(player, line):
    return parse(Matcher(player.view, player.engine.context.grammar), line).match


def test_what_a_message_says_to_type_is_a_command(ming):
    translations = " ".join(str(message.string) for message in read_catalogue("zh"))
    commands = set(re.findall("输入“([^{”]+)”", translations))
    assert len(commands) > 10
    unknown = {line for line in commands if not isinstance(reading_of(ming, line), Command | IncompleteCommand)}
    assert unknown == {"再来"}  # It is read ahead of the grammar.


@pytest.mark.parametrize("room", ["landing", "teahouse", "tower_foot", "tower_top"])
def test_suggestions_can_be_typed_back(ming, room):
    ming.appears_in(room)
    suggested = re.findall("“(.+?)”", in_chinese(ming, "天气真差"))
    assert len(suggested) >= 3
    assert all(isinstance(reading_of(ming, line), Command) and not line.isascii() for line in suggested)


def test_all_that_help_lists_has_help_of_its_own(ming):
    pages = [line.split("：") for line in in_chinese(ming, "帮助").splitlines()[1:-1]]
    words = [word for title, listed in pages for word in (title, *listed.split("、"))]
    assert [word for word in words if word.isascii()] == ["xyzzy"]
    assert [word for word in words if "你可以试试" in in_chinese(ming, f"帮助 {word}")] == []
    assert in_chinese(ming, "帮助放下") == "放下<某物> / 把<某物>放下：放下某物。"
