"""Removes reasoning, tool markup, code and JSON from streamed text, however it is split into pieces."""

import re

_OPENING = re.compile(
    r"""
      (?P<token>    <[|｜] | \[TOOL_CALLS\] | <!(?i:doctype) )
    | (?P<comment>  <!-- )
    | (?P<tag>      <(?P<closes>/?)(?P<name>[A-Za-z?][\w:.-]{0,40}) (?:[\s=/|][^<>]{0,200})?> )
    | (?P<thought>  \[THINK\] )
    | (?P<fence>    ``` )
    | (?P<brackets> \{\s{0,80}(?:["'}]|\w{1,40}:) | \[\s{0,80}[{"]
                  | \[?(?<![\w])[a-z]{1,20}(?:_[a-z_]{1,40}[({]|\([a-z_]{1,40}=) )
    """,
    re.VERBOSE,
)
# The end of the text so far, where more of it might yet make an opening.
_UNDECIDED = re.compile(
    r"(?:<(?:[/!A-Za-z?][^<>]{0,250})?|`{1,2}|\{\s{0,80}\w{0,40}|\[\s{0,80}[A-Z_]{0,10}"
    r"|\[?(?<![\w])[a-z][a-z_]{0,60}(?:\([a-z_]{0,40})?)\Z"
)
_ENDINGS = {
    # After a model's special token only its own mark for "now the answer" brings prose back.
    "token": r"final<\|message\|>|<channel\|>|<\|end_of_thought\|>",
    "comment": "-->",
    "thought": r"\[/THINK\]",
    "fence": "```",
}
_LONGEST_ENDING = 64
_REASONING = re.compile(r"(?:\w+:)?(?:think|thinking|thought|reasoning|reflection|analysis|scratchpad)", re.IGNORECASE)
_MACHINERY = re.compile(r"tool|function|invoke|param|reason|script|html", re.IGNORECASE)
_WRAPPERS = re.compile(r"[biup]|em|strong|br|span|div|text|answer|response|narrat\w+|output|final|\?xml", re.IGNORECASE)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_THOUGHT_TAG = re.compile(rf"<(/?){_REASONING.pattern}>", re.IGNORECASE)


def without_reasoning(text: str) -> str:
    """A whole reply without its reasoning, whose opening or closing tag may be missing. Other markup stays."""
    kept: list[str] = []
    thinking, position = False, 0
    for tag in _THOUGHT_TAG.finditer(text):
        if not thinking:
            kept = [] if tag[1] else [*kept, text[position : tag.start()]]
        thinking, position = not tag[1], tag.end()
    return "".join(kept if thinking else [*kept, text[position:]]).strip()


def begins_in_thought(text: str) -> bool:
    """Whether a reply closes a <think> tag that the chat template opened for it."""
    first = _THOUGHT_TAG.search(text)
    return bool(first and first[1])


class _Until:
    """Skips text up to an ending."""

    def __init__(self, ending: str) -> None:
        self._ending = re.compile(ending, re.IGNORECASE)
        self._tail = ""

    def skip(self, text: str) -> str | None:
        """What follows the hidden part, or None while it goes on."""
        text = self._tail + text
        self._tail = text[-_LONGEST_ENDING:]
        found = self._ending.search(text)
        return text[found.end() :] if found else None


class _Brackets:
    """Skips text up to the bracket that closes the first one."""

    def __init__(self) -> None:
        self._depth = 0
        self._quote = ""
        self._escaped = False

    def skip(self, text: str) -> str | None:
        for position, character in enumerate(text):
            if self._quote:
                if character == self._quote and not self._escaped:
                    self._quote = ""
                self._escaped = character == "\\" and not self._escaped
            elif character in "\"'":
                self._quote = character
            elif character in "{[(":
                self._depth += 1
            elif character in "}])":
                self._depth -= 1
                if not self._depth:
                    return text[position + 1 :]
        return None


class MarkupFilter:
    """Appends the text that is safe to show to `visible`. The caller removes what it has read."""

    def __init__(self) -> None:
        self.visible = ""
        self._unread = ""
        self._hidden: _Until | _Brackets | None = None

    def feed(self, piece: str) -> None:
        self._unread += _CONTROLS.sub("", piece)
        while self._skip_hidden() and (opening := _OPENING.search(self._unread)):
            self.visible += self._unread[: opening.start()]
            self._unread = self._unread[opening.start() if opening["brackets"] else opening.end() :]
            self._hidden = self._open(opening)
        undecided = _UNDECIDED.search(self._unread)
        decided = undecided.start() if undecided else len(self._unread)
        self.visible += self._unread[:decided]
        self._unread = self._unread[decided:]

    def finish(self) -> None:
        # What is left is a last word, or else an opening that was cut short.
        if not self._unread.startswith(("<", "{", "[")):
            self.visible += self._unread
        self._unread = ""

    def _skip_hidden(self) -> bool:
        if self._hidden:
            rest = self._hidden.skip(self._unread)
            self._unread = rest or ""
            if rest is None:
                return False
            self._hidden = None
        return True

    def _open(self, opening: re.Match[str]) -> _Until | _Brackets | None:
        if opening["brackets"]:
            return _Brackets()
        if not opening["tag"]:
            return _Until(_ENDINGS[str(opening.lastgroup)])
        name = opening["name"]
        if opening["closes"]:
            if _REASONING.fullmatch(name):
                self.visible = ""
            return None
        if _WRAPPERS.fullmatch(name) or opening[0].endswith("/>"):
            return None
        if self._is_placeholder(opening):
            self.visible += opening[0]
            return None
        return _Until(rf"</{re.escape(name)}\s{{0,8}}>")

    def _is_placeholder(self, tag: re.Match[str]) -> bool:
        """As in "type /save <name>"."""
        name = tag["name"]
        follows_a_word = self.visible[-2:-1].isalnum() and self.visible.endswith(" ")
        is_plain = name.isalpha() and tag[0] == f"<{name}>"
        return follows_a_word and is_plain and not _REASONING.fullmatch(name) and not _MACHINERY.match(name)
