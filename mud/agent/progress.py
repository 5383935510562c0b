"""Runs a model's calls, and notices when it is getting nowhere."""

from dataclasses import dataclass, field

from mud.agent.events import Stop
from mud.agent.model import ToolCall
from mud.agent.styles.style import Ran
from mud.agent.tools import Toolbox, ToolResult

FAILED_ROUNDS = 2


@dataclass
class Progress:
    toolbox: Toolbox
    context: object
    stuck: Stop | None = None
    _failed_rounds: int = 0
    _done: set[tuple[str, str]] = field(default_factory=set)
    # A lookup or a refused action may come out differently once something has changed.
    _tried_since_change: set[tuple[str, str]] = field(default_factory=set)

    async def run(self, call: ToolCall) -> ToolResult:
        same = (call.name, call.arguments.casefold())
        if not call.flaw and (same in self._done or same in self._tried_since_change):
            self.stuck = Stop.REPEATED
            return ToolResult("Error: you already made this call, so it was not run again.", failed=True)
        result = await self.toolbox.run(call, self.context)
        if self.toolbox.acts(call) and not result.failed:
            self._done.add(same)
            self._tried_since_change.clear()
        elif not call.flaw:
            self._tried_since_change.add(same)
        return result

    def end_round(self, ran: Ran) -> None:
        self._failed_rounds = self._failed_rounds + 1 if all(result.failed for _, result in ran) else 0
        if self._failed_rounds >= FAILED_ROUNDS:
            self.stuck = self.stuck or Stop.FAILING
