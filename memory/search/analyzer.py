"""Splits text into search terms.

Words are stemmed in the memory's language. Scripts that are written without spaces are indexed as single characters and
pairs.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection

import Stemmer  # type: ignore[import-not-found]  # A C extension without stubs.

from memory.tokens import CJK, clip, estimate_tokens

STEMS_CACHED = 1000

_UNSPACED = CJK + "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # With Thai, Lao, Burmese and Khmer.
_MARKS = "\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0966-\u0dff"  # Parts of words that \w leaves out.
_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(f"[\\w{_MARKS}]+")
_SENTENCE = re.compile(r".+?(?:[.!?]+[\"”’)]*(?=\s|$)|[。！？]+|$)", re.MULTILINE)

_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being both but by can could d did didn
    do does doesn doing don down during each for from had has have having he her here hers herself him himself his how
    i if in into is isn it its itself just ll m me might more most my myself no nor not of off on once only or other
    our ours out over own re s same she should so some such t than that the their theirs them themselves then there
    these they this those through to too under until up us ve very was wasn we were what when where which while who
    whom whose why will with would you your yours yourself
"""
# The stemmer joins "walked" to "walk", but not "bought" to "buy".
_IRREGULAR_FORMS = """
    become:became begin:began,begun bite:bitten blow:blew,blown break:broke,broken bring:brought build:built buy:bought
    catch:caught child:children choose:chose,chosen come:came dig:dug draw:drew,drawn drink:drank,drunk
    drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found flee:fled
    fly:flew,flown foot:feet forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given go:went,gone
    grow:grew,grown hang:hung hear:heard hide:hid,hidden hold:held keep:kept knife:knives know:knew,known lead:led
    lend:lent lose:lost make:made man:men mean:meant meet:met mouse:mice pay:paid ride:rode,ridden ring:rang,rung
    run:ran say:said see:saw,seen seek:sought sell:sold send:sent shake:shook,shaken shoot:shot sing:sang,sung
    sink:sank,sunk sit:sat slay:slew,slain sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen
    strike:struck swear:swore,sworn swim:swam,swum take:took,taken teach:taught tear:tore,torn tell:told thief:thieves
    think:thought throw:threw,thrown tooth:teeth wake:woke,woken wear:wore,worn win:won wolf:wolves woman:women
    write:wrote,written
"""


class TextAnalyzer:
    """The tokenizer and stemmer for one language.

    Terms are stems in scripts that put spaces between words, and single characters and bigrams in those that don't.
    """

    def __init__(self, language: str = "en") -> None:
        """`language` is a code such as `en` or `pt-BR`. One without a stemmer is matched by whole words."""
        code = language[:2].lower()
        try:
            self._stem = Stemmer.Stemmer(code, STEMS_CACHED).stemWords
        except KeyError:
            self._stem = list
        english = code == "en"
        self._stop_words = frozenset(_STOP_WORDS.split() if english else ())
        families = [family.split(":") for family in _IRREGULAR_FORMS.split()] if english else []
        self._plain_form = {form: plain for plain, forms in families for form in forms.split(",")}

    def terms(self, text: str) -> list[str]:
        text = unicodedata.normalize("NFKC", text).casefold()
        grams: list[str] = []
        if not text.isascii():
            for run in _RUN.findall(text):
                grams += [*run, *(run[at : at + 2] for at in range(len(run) - 1))]
            text = _RUN.sub(" ", text)
        words = [self._plain_form.get(word, word) for word in _WORD.findall(text) if word not in self._stop_words]
        return [*self._stem(words), *grams]

    def excerpt(self, text: str, query: str, tokens: int) -> str:
        """`text` cut to fit, from the sentence that best matches `query` if that would otherwise be lost."""
        if estimate_tokens(text) <= tokens:
            return text
        wanted = set(self.terms(query))
        best = max(_SENTENCE.finditer(text), key=lambda hit: len(wanted.intersection(self.terms(hit[0]))), default=None)
        if best is None or estimate_tokens(text[: best.end()]) < tokens:
            return clip(text, tokens)
        return clip("…" + text[best.start() :].lstrip(), tokens)

    def without(self, text: str, terms: Collection[str]) -> str:
        """`text` without the sentences that contain any of `terms`."""
        if not terms:
            return text
        sentences = (sentence.strip() for sentence in _SENTENCE.findall(text))
        return " ".join(sentence for sentence in sentences if not any(term in terms for term in self.terms(sentence)))
