"""The base of models that add one rule in front of another model."""

from mud.agent.model import Model, Status


class Wrapper:
    def __init__(self, inner: Model) -> None:
        self._inner = inner
        self.context_tokens = inner.context_tokens
        self.max_output_tokens = inner.max_output_tokens

    def status(self) -> Status:
        return self._inner.status()

    async def close(self) -> None:
        await self._inner.close()
