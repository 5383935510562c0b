"""The ways in which servers differ in the requests that they accept, and how a refusal reveals them.

A 400 that names an optional field is sent again with that field dropped, renamed or added, and the change is
remembered.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

# Fields that some servers refuse by name, and that a request can do without.
_OPTIONAL = ("stream_options", "response_format", "temperature", "reasoning_effort", "reasoning")
_IS_MISSING = re.compile(r"missing|passed back|required|must (?:be (?:provided|included|present)|include|contain)")


@dataclass(frozen=True, slots=True)
class Dialect:
    """How to write a request for one server. A preset gives it to begin with, and replies and refusals refine it."""

    max_tokens_field: str = "max_tokens"
    refused: frozenset[str] = frozenset()  # Fields that are never sent, whether a request's, a message's or a call's.
    # Reasoning and signatures go back only in the fields that this server is known to use.
    echoed: frozenset[str] = frozenset()
    needs_reasoning: bool = False  # Every assistant message must have `reasoning_content`.
    needs_signatures: bool = False  # Every message's first call must have a thought signature.
    refuses_empty_text: bool = False
    refuses_empty_parameters: bool = False

    def echoes(self, field: str) -> bool:
        return field in self.echoed and field not in self.refused

    def after_refusal(self, reason: str, body: Mapping[str, object]) -> "Dialect":
        """The dialect that avoids what a server gave as its reason for refusing `body`."""
        reason = reason.lower()
        named = set(re.findall(r"\w+", reason))
        if _IS_MISSING.search(reason):
            if "reasoning_content" in named:
                return replace(self, needs_reasoning=True)
            if "thought_signature" in named:
                return replace(self, needs_signatures=True)
        if "max_completion_tokens" in named and "max_tokens" in body:
            return replace(self, max_tokens_field="max_completion_tokens")
        if "non-empty for object" in reason:
            return replace(self, refuses_empty_parameters=True)
        if "text content blocks must" in reason:
            return replace(self, refuses_empty_text=True)
        optional = {name for name in _OPTIONAL if name in body}
        if body.get("thinking") == {"type": "disabled"}:
            optional.add("thinking")
        return replace(self, refused=self.refused | (named & optional or named & self.echoed))
