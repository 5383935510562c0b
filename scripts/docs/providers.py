"""providers.md: what each `--llm-provider` sets."""

import json
from collections.abc import Iterator

from mud.agent.api.presets import PRESETS, Preset
from scripts.docs.markdown import filled, number, table


def page() -> Iterator[str]:
    services = table(("provider", "URL", "model", "key"), (_service(*each) for each in PRESETS.items()))
    headings = ("provider", "context tokens", "reply tokens", "seconds a turn", "requests at once", "extra body")
    requests = table(headings, (_requests(*each) for each in PRESETS.items()))
    yield filled("providers", {"services": services, "requests": requests})


def _service(name: str, preset: Preset) -> tuple[str, ...]:
    key = f"`{preset.key_variable}`{'' if preset.needs_key else ', if set'}" if preset.key_variable else "none"
    return f"`{name}`", f"`{preset.url}`", f"`{preset.model}`" if preset.model else "give `--llm-model`", key


def _requests(name: str, preset: Preset) -> tuple[str, ...]:
    sizes = (preset.context_tokens, preset.max_output_tokens, preset.turn_seconds, preset.concurrency)
    return f"`{name}`", *map(number, sizes), f"`{json.dumps(preset.extra_body)}`" if preset.extra_body else ""
