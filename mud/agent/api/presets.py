"""The defaults for each `--llm-provider`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from mud.agent.api.dialect import Dialect


@dataclass(frozen=True, slots=True)
class Preset:
    """The defaults for one provider."""

    url: str = ""
    model: str = ""
    key_variable: str = ""
    extra_body: Mapping[str, object] = field(default_factory=dict)
    dialect: Dialect = field(default_factory=Dialect)
    always_reasons: bool = False
    needs_key: bool = True
    context_tokens: int = 8192
    max_output_tokens: int = 1024
    turn_seconds: float = 25
    concurrency: int = 16


_HOSTED = Preset(context_tokens=128_000)
_LOCAL = Preset(needs_key=False, context_tokens=4096, max_output_tokens=512, turn_seconds=120, concurrency=1)

# Reasoning is off, or as low as the model allows, because a player is waiting.
PRESETS = {
    "openai": replace(
        _HOSTED,
        url="https://api.openai.com/v1",
        model="gpt-6-luna",
        key_variable="OPENAI_API_KEY",
        extra_body={"reasoning_effort": "none"},
        dialect=Dialect(max_tokens_field="max_completion_tokens"),
    ),
    "deepseek": replace(
        _HOSTED,
        url="https://api.deepseek.com",
        model="deepseek-flash",
        key_variable="DEEPSEEK_API_KEY",
        extra_body={"thinking": {"type": "disabled"}},
        dialect=Dialect(needs_reasoning=True),
    ),
    "openrouter": replace(
        _HOSTED,
        url="https://openrouter.ai/api/v1",
        model="openai/gpt-6-luna",
        key_variable="OPENROUTER_API_KEY",
        extra_body={"reasoning": {"effort": "none"}},
    ),
    "gemini": replace(
        _HOSTED,
        url="https://generativelanguage.googleapis.com/v1beta/openai",
        model="gemini-3.8-flash",
        key_variable="GEMINI_API_KEY",
        extra_body={"reasoning_effort": "low"},
        dialect=Dialect(needs_signatures=True, refuses_empty_parameters=True),
        always_reasons=True,
    ),
    "anthropic": replace(
        _HOSTED,
        url="https://api.anthropic.com/v1",
        model="claude-haiku-5-5",
        key_variable="ANTHROPIC_API_KEY",
        dialect=Dialect(refused=frozenset({"response_format", "temperature"}), refuses_empty_text=True),
        always_reasons=True,
    ),
    "groq": replace(
        _HOSTED,
        url="https://api.groq.com/openai/v1",
        model="openai/gpt-oss-120b",
        key_variable="GROQ_API_KEY",
        extra_body={"reasoning_effort": "low"},
        dialect=Dialect(max_tokens_field="max_completion_tokens"),
        always_reasons=True,
    ),
    "ollama": replace(
        _LOCAL, url="http://localhost:11434/v1", model="llama3.2", extra_body={"reasoning_effort": "none"}
    ),
    "lmstudio": replace(
        _LOCAL,
        url="http://localhost:1234/v1",
        key_variable="LM_API_TOKEN",
        dialect=Dialect(refused=frozenset({"response_format"})),  # It takes a schema, but not "any JSON object".
    ),
    "llamacpp": replace(
        _LOCAL,
        url="http://127.0.0.1:9931/v1",
        model="local",  # With one model loaded, any name will do.
        key_variable="LLAMA_API_KEY",
        extra_body={"reasoning_effort": "none"},
        context_tokens=8192,
    ),
}


def preset_at(url: str) -> Preset | None:
    """The preset of the provider whose URL this is."""
    url = url.replace("//localhost:", "//127.0.0.1:")
    return next((each for each in PRESETS.values() if each.url.replace("//localhost:", "//127.0.0.1:") == url), None)
