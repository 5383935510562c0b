import subprocess
import sys
from typing import get_args

import pytest

from mud.agent.api.config import resolve_api_config
from mud.agent.api.presets import PRESETS
from mud.agent.settings import ApiSettings, Provider, SettingsError

ENVIRON = {"OPENAI_API_KEY": "sk-open", "DEEPSEEK_API_KEY": "sk-deep"}
LOCAL = {"llm_url": "http://127.0.0.1:8080/v1", "llm_model": "small"}


def keys_by_url(**settings):
    return {target.url: target.keys for target in resolve_api_config(ApiSettings(**settings), ENVIRON).targets}


def test_a_providers_variable_alone_chooses_no_api():
    assert resolve_api_config(ApiSettings(), ENVIRON) is None


def test_a_key_goes_only_where_it_was_meant_to():
    assert keys_by_url(llm_provider="openai") == {"https://api.openai.com/v1": ("sk-open",)}
    assert keys_by_url(llm_provider="deepseek") == {"https://api.deepseek.com": ("sk-deep",)}
    assert keys_by_url(llm_provider="ollama") == {"http://localhost:11434/v1": ()}
    assert keys_by_url(**LOCAL) == keys_by_url(llm_provider="openai", **LOCAL) == {LOCAL["llm_url"]: ()}


@pytest.mark.parametrize(
    ("provider", "variable", "url"),
    [
        ("OpenRouter", "OPENROUTER_API_KEY", "https://openrouter.ai/api/v1"),
        ("gemini", "GEMINI_API_KEY", "https://generativelanguage.googleapis.com/v1beta/openai"),
        ("anthropic", "ANTHROPIC_API_KEY", "https://api.anthropic.com/v1"),
        ("groq", "GROQ_API_KEY", "https://api.groq.com/openai/v1"),
        ("lm-studio", "LM_API_TOKEN", "http://localhost:1234/v1"),
        ("llama.cpp", "LLAMA_API_KEY", "http://127.0.0.1:9931/v1"),
    ],
)
def test_each_provider_has_its_own_url_and_variable(provider, variable, url):
    (target,) = resolve_api_config(ApiSettings(llm_provider=provider, llm_model="m"), {variable: "own"}).targets
    assert (target.url, target.keys) == (url, ("own",))


def test_every_provider_has_a_preset():
    assert set(get_args(Provider)) == set(PRESETS)


def test_a_null_removes_a_presets_field():
    settings = ApiSettings(llm_provider="deepseek", llm_extra_body='{"thinking": null, "top_p": 0.9}')
    assert resolve_api_config(settings, ENVIRON).targets[0].extra_body == {"top_p": 0.9}


@pytest.mark.parametrize(
    ("fallback", "fields", "keys"),
    [
        ({"provider": "deepseek"}, {"thinking": {"type": "disabled"}}, ("sk-deep",)),
        ({"url": "https://api.deepseek.com/", "model": "m"}, {"thinking": {"type": "disabled"}}, ()),
        ({"url": "http://127.0.0.1:11434/v1", "model": "m"}, {"reasoning_effort": "none"}, ()),
        ({"url": "https://api.openai.com/v1", "model": "m"}, {"reasoning_effort": "none", "seed": 1}, ("sk-open",)),
        ({"url": "http://mirror.test/v1"}, {"reasoning_effort": "none"}, ()),
        ({"url": "http://other.test/v1", "model": "m", "extra_body": {"top_k": 3}}, {"top_k": 3}, ()),
        ({"provider": "deepseek", "url": "http://proxy.test/v1"}, {"thinking": {"type": "disabled"}}, ()),
    ],
)
def test_a_fallback_gets_the_fields_of_its_own_provider(fallback, fields, keys):
    flags = {f"llm_fallback_{name}": value for name, value in fallback.items()}
    _, target = resolve_api_config(
        ApiSettings(llm_provider="openai", llm_extra_body={"seed": 1}, **flags), ENVIRON
    ).targets
    assert (target.extra_body, target.keys) == (fields, keys)


def test_keys_and_urls_as_people_paste_them():
    pasted = keys_by_url(llm_url=" http://a.test/v1/chat/completions/ ", llm_model="m", llm_api_keys='"a, b,,a"\r\n')
    assert pasted == {"http://a.test/v1": ("a", "b")}


def test_settings_in_tomls_own_shapes():
    settings = ApiSettings(llm_provider="OpenAI", llm_api_keys=["a", "b"], llm_extra_body={"top_k": 3})
    (target,) = resolve_api_config(settings, {}).targets
    assert (target.keys, target.extra_body) == (("a", "b"), {"reasoning_effort": "none", "top_k": 3})


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"llm_api_keys": "secret"}, "not where to send them"),
        ({"llm_model": "small"}, "--llm-provider or --llm-url"),
        ({"llm_provider": "deepseek"}, "DEEPSEEK_API_KEY"),
        ({"llm_provider": "LM Studio"}, "lmstudio needs --llm-model"),
        ({**LOCAL, "llm_fallback_provider": "groq"}, "GROQ_API_KEY"),
        ({"llm_url": LOCAL["llm_url"]}, "needs --llm-model"),
        ({**LOCAL, "llm_url": "localhost:8080"}, "should look like"),
        ({**LOCAL, "llm_url": "http://localhost:port"}, "should look like"),
        ({**LOCAL, "llm_url": "http://me:secret@localhost/v1"}, "cannot hold a password"),
        ({**LOCAL, "llm_api_keys": "fine,secret\nsecret"}, "key 2"),
        ({**LOCAL, "llm_fallback_api_keys": "secret"}, "--llm-fallback-url"),
        ({**LOCAL, "llm_extra_body": "top_k=3"}, "JSON object"),
        ({**LOCAL, "llm_max_output_tokens": 8000}, "no room for a prompt"),
    ],
)
def test_settings_that_cannot_work_say_why(settings, said):
    with pytest.raises(SettingsError, match=said) as raised:
        resolve_api_config(ApiSettings(**settings), {})
    assert "secret" not in str(raised.value)


def test_the_http_client_stays_off_the_start_up_path():
    check = "import sys, mud.agent.api.factory, mud.agent.loop; print('aiohttp' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
