"""Formats the Chinese phrasings for help."""

import re

from mud.engine.chinese.phrasings import PHRASINGS

_SLOTS = {
    **dict.fromkeys(("npc", "someone", "listener", "receiver", "keeper", "leader"), "某人"),
    **dict.fromkeys(("player", "guest", "host", "follower"), "玩家"),
    **dict.fromkeys(("container", "source"), "容器"),
    **dict.fromkeys(("room", "places"), "地点"),
    **dict.fromkeys(("verbs", "meaning"), "命令"),
    "direction": "方向",
    "door": "门",
    "key": "钥匙",
    "weapon": "武器",
    "target": "目标",
    "coins": "几枚金币",
    "words": "内容",
    "topic": "话题",
    "choice": "出身",
    "stat": "属性",
    "name": "频道名",
    "switch": "开或关",
    "word": "词",
}


def usages(verb: str) -> list[str]:
    """A verb's usage lines, such as 把<某物>给<某人>."""
    return [_usage(phrasing) for phrasing in PHRASINGS.get(verb, ())]


def word_for(verb: str) -> str:
    """The word that help lists a verb under, such as 拿起 or 把…放进…."""
    word = re.sub("(?:[： ]*<.*?>)+", "…", next(iter(usages(verb)), ""))
    return word if "…" in word[:-1] else word.removesuffix("…")


def has_word(verb: str, word: str) -> bool:
    """Whether a player who asks for help with this word means the verb."""
    choices = (part.split("|") for phrasing in PHRASINGS.get(verb, ()) for part in _needed(phrasing))
    return word == word_for(verb).replace("…", "") or any(word in choice for choice in choices)


def _needed(phrasing: str) -> list[str]:
    return [part for part in phrasing.split() if not part.endswith("?")]


def _usage(phrasing: str) -> str:
    shown = (
        f"<{_SLOTS.get(part.strip('{}'), '某物')}>" if part.startswith("{") else part.split("|")[0]
        for part in _needed(phrasing)
    )
    return "".join(shown).replace("<内容>", "：<内容>").replace("<词>", " <词> ").strip()
