"""Chinese function words for commands: directions, numbers, polite particles, yes and no."""

import re
from collections.abc import Sequence

from mud.engine.words import Token, is_han, joined, words_of

NUMBER = r"(?:\d{1,13}|[零一二两三四五六七八九十百千]{1,8})"
MEASURE = "[个只把块条件张本瓶盏根支枚颗粒双顶份袋杯碗壶封串面扇位头匹包盒卷罐片柄]"
JOINS = ("再", "并")
AGAIN = ("再来", "再来一次", "再一次", "再试一次", "重复")
YES = ("是", "是的", "对", "好", "好的", "嗯")
NO = ("不", "不是", "不对", "否", "不要")
# A phrase with one of these is part of a sentence, and no name.
NOT_IN_NOUNS = frozenset("不没别吗呢了着在我你他她是很么得")

# What a Words slot may be given, and the English that it stands for.
TERMS = {
    "力量": "might",
    "敏捷": "agility",
    "智慧": "wits",
    "魅力": "charm",
    "闲聊": "chat",
    "新手": "newbie",
    "拍卖": "auction",
    "开": "on",
    "打开": "on",
    "开启": "on",
    "关": "off",
    "关闭": "off",
    "保存": "save",
    "存档": "save",
    "保存游戏": "save",
    "读档": "load",
    "载入": "load",
    "撤销": "undo",
    "退出": "quit",
    "退出游戏": "quit",
    "历史": "history",
}
WAYS = tuple("梯阶门桥路道径廊街巷洞坡")

_COMPASS = {"北": "north", "南": "south", "东": "east", "西": "west"}
_COMPASS |= {across + along: _COMPASS[along] + _COMPASS[across] for across in "东西" for along in "北南"}
_DIRECTIONS = {
    **_COMPASS,
    **dict.fromkeys(("上", "上去", "上楼", "楼上"), "up"),
    **dict.fromkeys(("下", "下去", "下楼", "楼下"), "down"),
    **dict.fromkeys(("进", "进去", "里", "进入"), "in"),
    **dict.fromkeys(("出", "出去", "外", "出门"), "out"),
}
_DIGITS = {digit: value for value, digit in enumerate("零一二三四五六七八九")} | {"两": 2}
_POWERS = {"十": 10, "百": 100, "千": 1000}
_OPENING_COURTESY = re.compile("(?:请|我要|我|现在|先|再|并且|并|就|快|试着){0,4}")
_CLOSING_COURTESY = frozenset("吧啊呀")
# These begin with 说, and are not the verb followed by what to say.
_IDIOMS = re.compile("说(?:不|实话|真的|起|明|服|来|到|话|白了|得|的|了|过|好了|什么|说)")
_SPEECH_MARKS = " \t　:：,，\"“'‘「"


def direction_in(text: str) -> str | None:
    return _DIRECTIONS.get(re.sub("(?<=.)[边面方]$", "", text))


def names_of_direction(direction: str) -> list[str]:
    return [name for name, meant in _DIRECTIONS.items() if meant == direction]


def number_in(text: str) -> int | None:
    """Parse a number such as 12, 十二 or 两百五."""
    if not re.fullmatch(NUMBER, text):
        return None
    if text.isdecimal():
        return int(text)
    total, digit, unit = 0, 0, 1
    for letter in text:
        if letter in _POWERS:
            total, digit, unit = total + (digit or 1) * _POWERS[letter], 0, _POWERS[letter] // 10
        elif digit:
            return None  # 三四 is "three or four".
        else:
            digit, unit = _DIGITS[letter], 1 if letter == "零" else unit
    return total + digit * unit


def coins_in(text: str) -> int | None:
    found = re.fullmatch(f"({NUMBER}) ?(?:[个枚块文]?(?:金币|硬币|铜钱|铜板|钱)|[文块元])", text.strip())
    return number_in(found[1]) if found else None


def position_in(words: tuple[str, ...]) -> int | None:
    """Parse a position in a list, such as 第二个, 二 or 后者."""
    found = re.fullmatch(f"第?({NUMBER}){MEASURE}?", text := "".join(words))
    return number_in(found[1]) if found else {"前者": 1, "后者": 2}.get(text)


def in_english(text: str) -> str:
    """The English for one of the game's own terms. Other text is returned unchanged."""
    return text if text.isascii() else TERMS.get(joined(words_of(text)), text)


def without_courtesies(tokens: Sequence[Token]) -> Sequence[Token]:
    """Strip polite particles: 请先拿灯笼吧 becomes 拿灯笼. Try the original first, since 酒吧 is not 酒."""
    opening = _OPENING_COURTESY.match("".join(token.word[0] for token in tokens[:8]))
    closes = bool(tokens) and tokens[-1].word in _CLOSING_COURTESY
    return tokens[opening.end() if opening else 0 : len(tokens) - closes]


def opens_speech(line: str, verb: Sequence[Token]) -> bool:
    """Whether the verb introduces speech. Only 说 may omit a space or colon: 回复体力 is "recover strength"."""
    end = verb[-1].end
    if not is_han(verb[-1].word) or line[end : end + 1] in _SPEECH_MARKS:
        return True
    return verb[-1].word == "说" and not _IDIOMS.match(line, end - 1)
