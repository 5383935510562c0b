"""Commands in Chinese. The replies are read in English, since a player's language has no say in what is understood."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mud.content.loader import load_world
from mud.engine.chinese.phrasings import PHRASINGS
from mud.engine.chinese.vocabulary import number_in
from mud.engine.improvisation import add_detail
from mud.engine.parser.matcher import LONGEST_CHINESE_WORD
from mud.engine.verbs import all_verbs
from tests.support.engine_harness import EngineHarness

FERRY = load_world(Path(__file__).parents[3] / "examples" / "qingshi-ferry")


@pytest.fixture
def ferry():
    return EngineHarness(FERRY)


@pytest.fixture
def ming(ferry):
    return ferry.join("小明")


@pytest.mark.parametrize(
    ("before", "lines", "english"),
    [
        ("", "北 往北走 向北 去北边 北走 去茶棚 我要去茶棚 请往北走吧", "north"),
        ("", "看 看看四周 看一下 环顾四周 看渡口", "look"),
        ("", "往北看 看北边", "look north"),
        ("", "看灯笼 看一下灯笼 仔细看看那盏灯笼 查看　灯笼", "examine 灯笼"),
        (
            "",
            "拿起灯笼 拿灯笼。 捡起灯 捡起地上的灯笼 把灯笼拿起来 我拿起灯笼 先拿一下灯笼吧！ 拿一盏灯笼",
            "take 灯笼",
        ),
        ("", "拿起全部 拿所有东西 全部拿起 都拿走 把东西都拿起来", "take all"),
        ("", "拿灯笼和竹篙 拿起灯笼、竹篙", "take 灯笼 and 竹篙"),
        ("", "拿全部除了灯笼 拿起除了灯笼以外的所有东西", "take 竹篙"),
        ("", "拿灯笼然后往北走 拿灯笼，再往北 先拿灯笼再去茶棚 拿灯笼；北 拿起灯笼并往北走", "take 灯笼; north"),
        ("", "读告示 阅读告示", "read 告示"),
        ("", "背包 物品 打开背包 查看我的背包", "inventory"),
        ("", "状态 查看状态", "score"),
        ("", "地图", "map"),
        ("", "任务", "quests"),
        ("", "对话老王 和老王对话 跟守塔人说话 问老王 老王你好", "talk to 老王"),
        ("", "问老王关于灯塔 问老王灯塔的事 向老王打听塔灯 问他灯塔为什么不亮？ 打听灯塔", "ask 老王 about 灯塔"),
        ("", "对老王微笑", "smile at 老王"),
        ("", "说你好 说：你好 说“你好” 「你好」", "say 你好"),
        ("", "对老王说你好 老王，你好 告诉老王：你好", "say to 老王 你好"),
        ("", "用五枚金币贿赂老王 用5个铜钱收买老王", "bribe 老王 with 5 coins"),
        ("", "训练力量", "train might"),
        ("", "关闭闲聊频道", "channel chat off"),
        ("", "存档", "save"),
        ("看竹篙", "拿起它 把它拿起来 拿那个", "take 竹篙"),
        ("拿竹篙", "把竹篙给老王 给老王竹篙 将竹篙递给他", "give 竹篙 to 老王"),
        ("拿竹篙", "放下竹篙 把竹篙放在地上 放下全部", "drop 竹篙"),
        ("拿竹篙", "装备竹篙", "wield 竹篙"),
        ("北", "拿三个橘子 拿3个橘子 拿３个橘子 从竹篮里拿出三个橘子", "take 3 橘子"),
        ("北", "把橘子都拿走 拿所有的橘子", "take all 橘子"),
        ("北", "吃橘子 吃个橘子 把第二个橘子吃掉", "eat 橘子"),
        ("北", "拿钥匙 拿铁钥匙 拿生锈钥匙", "take 生锈的铁钥匙"),
        ("北, 拿钥匙", "把钥匙放进竹篮 把钥匙放到竹篮里", "put 钥匙 in 竹篮"),
        ("北", "买两碗姜茶 向阿莲买2碗茶", "buy 2 姜茶"),
        ("北", "姜茶多少钱？", "how much is 姜茶"),
        ("北", "返回 回渡口 出去", "south"),
        ("北, 买茶, 南, 把茶给老王, 东", "用钥匙开门 开门 用铜钥匙把木门打开 打开北边的门", "open 木门"),
        ("拿灯笼, @storeroom", "攻击老鼠 打耗子 杀大老鼠", "attack 大老鼠"),
        ("拿灯笼, @storeroom", "上 上楼 爬木梯 往上爬", "up"),
        ("拿灯笼, @storeroom, 打开木箱, 拿桐油, 上", "把灯油倒进塔灯 给塔灯添油 把桐油倒入大铜灯里", "添油"),
        ("拿灯笼, @storeroom, 开木箱, 拿油, 上, 添油", "点亮灯塔 把大铜灯点亮 用灯笼点亮铜灯 点燃塔灯", "点灯"),
    ],
)
def test_it_does_what_the_english_does(before, lines, english):
    def answer_to(line):
        player = EngineHarness(FERRY).join("小明")
        player.does(before)
        return player.types(line)

    expected = answer_to(english)
    assert "You could try" not in expected
    assert {line: answer_to(line) for line in lines.split(" ")} == dict.fromkeys(lines.split(" "), expected)


@pytest.mark.parametrize(
    "line",
    [
        *("不要拿灯笼", "别拿灯笼", "我不拿灯笼", "我没有攻击老王", "不往北走", "拿不到灯笼", "把灯笼别给老王"),
        *("可以拿灯笼吗？", "拿灯笼吗", "如果我拿起灯笼会怎样", "我想攻击老王", "北边有什么", "看来要下雨了"),
        *("说不定船已经沉了", "说实话我很害怕", "我说的是灯笼", "回复体力", "新手应该做什么", "打老", "把灯笼"),
        *("灯笼别拿走", "灯笼被拿走"),
        "我把灯笼举过头顶，朝江心挥了三下",
    ],
)
def test_negations_and_free_sentences_are_the_narrators(ming, line):
    reply = ming.engine.play(ming.id, line)
    assert (reply.outcomes, reply.handoff.line) == ([], line)


def test_a_chain_stops_at_a_negation(ming):
    assert ming.engine.play(ming.id, "拿竹篙，然后不要拿灯笼").handoff.line == "不要拿灯笼"
    assert ming.holds("pole")
    assert not ming.holds("lantern")


@pytest.mark.parametrize("answer", ["铜的", "铜钥匙", "铜的那把", "铜", "第二个", "2"])
def test_the_answer_to_which(ming, answer):
    ming.does("北, 买茶, 南, 给老王姜茶, 北, 拿铁钥匙")
    assert ming.types("放下钥匙") == "Which do you mean, 生锈的铁钥匙 or 铜钥匙?"
    assert ming.types(answer) == "You drop 铜钥匙."


def test_a_verb_alone_asks_for_the_rest(ming):
    assert ming.types("攻击") == "攻击 whom?"
    assert ming.types("对话") == "对话 whom?"
    assert "后生" in ming.types("老王")
    assert ming.types("拿起") == "拿起 what?"
    assert ming.types("灯笼") == "You take 灯笼."
    assert ming.types("再来一次") == "You already have 灯笼."
    assert ming.types("给老王") == "给老王 what?"


def test_a_trigger_and_a_topic_are_heard_inside_a_sentence(ming):
    assert "看不见岸哪" in ming.types("说快点回家吃饭啦")
    assert "十几口人" in ming.types("对老王说那条渡船怎么还不来")


def test_chinese_verbs_work_in_an_english_world(marsh, worlds):
    ada = marsh.join("Ada", room=worlds["saltmarsh"].items["lantern"].place)
    assert ada.types("拿起lantern") == ada.types("放下它然后take lantern").splitlines()[-1]
    assert ada.holds("lantern")
    ada.appears_in("inn")
    assert ada.types("开门") == "The trapdoor is locked."


def test_a_space_ends_a_players_name(ferry, ming):
    other, longer = ferry.join("阿花"), ferry.join("小明明")
    for line in ("tell 小明 明天见", "私聊小明 明天见", "私聊小明：明天见", "whisper 小明 明天见"):
        other.types(line)
        assert "明天见" in ming.reads()
        assert "天见" not in longer.reads()


def test_an_exit_may_be_named_in_chinese(tmp_path):
    (tmp_path / "areas").mkdir()
    rooms = "rooms: {a: {name: 前院, exits: {北: b}}, b: {name: 后院, exits: {月亮门: a}}}"
    (tmp_path / "areas" / "yard.yaml").write_text(rooms, encoding="utf-8")
    (tmp_path / "world.yaml").write_text("{format: 1, title: Yard, start: a}")
    ming = EngineHarness(load_world(tmp_path)).join("小明")
    for line in ("北", "往北边走", "n"):
        assert ming.types(line).startswith("后院")
        assert ming.types("走月亮门").startswith("前院")


def test_a_detail_that_the_narrator_adds_keeps_its_name(ming):
    ming.engine.run(ming.id, lambda turn: add_detail(turn, "石缝", "里面有一只小螃蟹。"))
    assert ming.types("看石缝") == "里面有一只小螃蟹。"
    assert "石缝" in [detail.name for detail in ming.view.details()]


def test_an_alias_may_be_chinese(ming):
    ming.types("别名 出发 拿灯笼然后往东")
    ming.types("出发")
    assert (ming.room, ming.holds("lantern")) == ("tower_foot", True)


@pytest.mark.parametrize(
    ("written", "number"),
    [("十", 10), ("十二", 12), ("二十", 20), ("两百五", 250), ("一百零五", 105), ("一百二十三", 123), ("三四", None)],
)
def test_numbers(written, number):
    assert number_in(written) == number


def test_every_verb_has_phrasings_that_can_be_matched(ferry):
    grammar = ferry.engine.context.grammar
    assert {verb.name for verb in all_verbs()} ^ set(PHRASINGS) == {"slash", "xyzzy"}
    assert max(map(len, grammar.chinese.words)) <= LONGEST_CHINESE_WORD
    for pattern in (pattern for patterns in grammar.chinese.by_first_word.values() for pattern in patterns):
        assert {part for part in pattern.parts if isinstance(part, str)} <= set(pattern.verb.slots)


PIECES = "拿 把 给 用 说 问 看 的 和 都 除了 全部 第 两 个 它 我 灯笼 老王 门 北 然后 再 一下 吧 ， 。 ： 2. x".split()  # noqa: SIM905


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PIECES, " "]), min_size=1, max_size=8).map("".join).filter(str.strip))
def test_any_jumble_gets_an_answer(line):
    heard = EngineHarness(FERRY).join("小明").types(line)
    assert heard
    assert "went wrong" not in heard
