"""Extra output tokens for models that reason, since providers count reasoning against a reply's limit.

A model that is seen to reason gets the first step on every request, and later ones if it needs them and the context has
room. A request whose reasoning left no answer is sent again at once with more.
"""

from dataclasses import replace

from memory import estimate_tokens
from mud.agent.model import Request

MOST_ADDED = 16_384
STEPS = (2048, 8192, MOST_ADDED)
_ESTIMATE_MARGIN = 1.25


class ReasoningBudget:
    """The tokens added to each request's limit for one model. It starts at none, and grows as the model needs."""

    def __init__(self, context_tokens: int, always_reasons: bool) -> None:
        self._context_tokens = context_tokens
        self._tokens = STEPS[0] if always_reasons else 0

    def added_to(self, request: Request) -> Request:
        """The request with its limit raised, as far as the context has room."""
        if not self._tokens or not request.max_tokens:
            return request
        texts = [spec.as_sent for spec in request.tools]
        for message in request.messages:
            texts += (message.content, message.reasoning, *(call.arguments for call in message.calls))
        room = self._context_tokens - int(_ESTIMATE_MARGIN * sum(map(estimate_tokens, texts))) - request.max_tokens
        return replace(request, max_tokens=request.max_tokens + max(0, min(self._tokens, room)))

    def note(self, reasoning_tokens: int) -> None:
        """Allow for a reply that reasoned this much."""
        if reasoning_tokens:
            self._tokens = max(self._tokens, next((step for step in STEPS if step > reasoning_tokens), STEPS[-1]))
