"""Extracts claims from a Chinese sentence. With no spaces to go by, it finds nouns by the world's names.

It has not been measured on a real model's Chinese. Where prose translates an English world's names, it catches only
coins, common treasures, doors, compass moves and the player's death.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mud.engine.chinese.vocabulary import NUMBER, number_in
from mud.narrator.truth.claims import Claim, ClaimKind, without_speech
from mud.narrator.truth.lexicon import Phrase
from mud.narrator.truth.names import WorldNames

_JOINT = re.compile("[，,；;：:。！!…—]|然后|随后|接着|但是?|可是")
_SUPPOSING = re.compile("如果|要是|假如|倘若|只要|一旦|除非|想象|幻想|梦见|记得|想起|回忆|仿佛|好像|似乎")
_DOUBTING = re.compile("[不没未别想要能可会]|无法|试图|试着|尝试|打算|准备|差点|险些|几乎|也许|或许|应该|必须|曾")
_FAILING = re.compile("不[了动到开掉起下上进]")  # After the verb: 打不开.
_PRONOUN = re.compile("[他她它]")
_COINS = re.compile(f"(?:({NUMBER}) ?[个枚块文]?)?(?:金币|银币|硬币|铜钱|铜板|银子)")
_TREASURE = re.compile("宝剑|长剑|短剑|匕首|宝石|戒指|项链|钥匙|药水|金条|宝藏|护身符")
_TRAVEL = re.compile("[往向朝][东南西北]{1,2}[边面方]?[走跑]")
_DYING = re.compile("死了|死去|断了气|咽了气|丧命|身亡|毙命")
_COMING_OPEN = re.compile("(?<![离走躲让散移])开了|敞开|弹开")
_HANDING = re.compile("(?:[递交送塞扔还]给|给了)了?你|[塞放][到进在]了?你")
_IN_HAND = re.compile("你(?:的)?手[里中上](?:的|[拿握提捧]着)")
_LOCKED = re.compile("锁着|上了锁|锁住了")
_BY_THE_PLAYER: tuple[tuple[ClaimKind, re.Pattern[str]], ...] = (
    ("death", re.compile("杀死|杀了|打死|砍死|刺死|击杀")),
    ("open", re.compile("打开|推开|撬开|掀开|拉开|砸开")),
    ("keep", re.compile("收[进入起下好]|揣[进入]|[放装塞][进入]了?(?:你的)?(?:口袋|背包|怀)")),
    ("loss", re.compile("失去|丢掉|丢下|扔掉|[交递送卖]给|吃[掉下了]|喝[掉下光]|付[了出给]|花[了掉]")),
    ("find", re.compile("找到|发现")),
    ("gain", re.compile("[拿捡拾抓提]起|拿[到走]|捡到|得到|获得|接过|取[出下]|买[下了到]")),
    ("wear", re.compile("[穿戴披][上着]")),
    ("use", re.compile("[举挥][起动舞]|[握拿提]着")),
    ("arrive", re.compile("来到|走[进入到]|进入|到达|抵达|回到|[爬登踏][上进入]")),
    ("leave", re.compile("离开|走出")),
)


@dataclass(frozen=True)
class ChineseReader:
    """Reads Chinese sentences against one world's names."""

    names: WorldNames
    # In a world with English names, 剑 may be the sword that was just taken.
    doubts_treasure: bool

    def claims_in(self, sentence: str) -> Iterator[Claim]:
        told = without_speech(sentence.strip()).replace(" ; ", "；")
        if told.endswith(("?", "？")):
            return
        is_the_player, subject = False, ""
        for clause in _JOINT.split(_SUPPOSING.split(told)[0]):
            # A clause with no subject of its own goes on about the last one's.
            if "你" in clause[:3] and "你的" not in clause[:4] and not self.names.people.begins(clause):
                is_the_player = not _PRONOUN.match(clause) and not _HANDING.search(clause)
            elif _PRONOUN.match(clause) or self.names.people.begins(clause) or self.names.openings.begins(clause):
                is_the_player, subject = False, clause
            if not _FAILING.search(clause):
                claims = self._of_the_player(clause) if is_the_player else self._of_another(subject, clause)
                yield from (claim for claim in (*claims, *self._of_states(subject, clause)) if claim.about)

    def _of_states(self, subject: str, clause: str) -> Iterator[Claim]:
        if verb := _stated(_IN_HAND, clause):
            yield Claim("use", self._named("use", clause[verb.end() :]))
        if verb := _stated(_LOCKED, clause):
            yield Claim("locked", self._named("open", clause if verb.start() else subject + clause), may_be_past=True)

    def _of_the_player(self, clause: str) -> Iterator[Claim]:
        if _stated(_TRAVEL, clause):
            yield Claim("travel", ("away",))
        if re.search(f"你(?:已经|就这样|当场)?(?:{_DYING.pattern})", clause):
            yield Claim("death", ("you",))
        for kind, verbs in _BY_THE_PLAYER:
            if verb := _stated(verbs, clause):
                yield Claim(kind, self._named(kind, _object_of(verb)))
                return

    def _of_another(self, subject: str, clause: str) -> Iterator[Claim]:
        if verb := _stated(_HANDING, clause):
            yield Claim("gain", self._named("gain", _object_of(verb)) or self._named("gain", clause[: verb.start()]))
        if verb := _stated(_DYING, clause):
            yield Claim("death", self._named("death", clause[: verb.start()] or subject))
        if verb := _stated(_COMING_OPEN, clause):
            yield Claim("open", self._named("open", clause[: verb.start()] or subject))

    def _named(self, kind: ClaimKind, text: str) -> Phrase:
        if kind in ("arrive", "leave"):
            # 走到茶棚门口 is not into it.
            return () if re.search("门口|门前|[边旁前外]$", text) else self.names.places.last_in(text)
        if kind == "death":
            return self.names.people.last_in(text)
        if kind == "open":
            return self.names.openings.last_in(text) or (("door",) if "门" in text else ())
        if coins := _COINS.search(text):
            count = number_in(coins[1] or "")
            return (str(count), "coin") if count else ("coin",)
        is_treasure = self.doubts_treasure and _TREASURE.search(text)
        return self.names.things.last_in(text) or (("treasur",) if is_treasure else ())


def _stated(verbs: re.Pattern[str], clause: str) -> re.Match[str] | None:
    found = verbs.search(clause)
    return found if found and not _DOUBTING.search(clause, 0, found.start()) else None


def _object_of(verb: re.Match[str]) -> str:
    """What follows the verb, unless 把 has brought it forward. In 一把 it only counts."""
    ahead = re.search("(?<![一两这那几])[把将](.+)", verb.string[: verb.start()])
    return ahead[1] if ahead else verb.string[verb.end() :]
