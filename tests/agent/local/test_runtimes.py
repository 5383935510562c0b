"""Each runtime gives what Transformers gives, on small random models of each architecture that is converted."""

import numpy as np
import pytest

pytestmark = pytest.mark.real_models

PROMPT = tuple(range(3, 120))
# A tree in two passes, another prompt with the same beginning, a short one, and the first again from the cache.
REQUESTS = [
    (PROMPT, [(), (5, 6), (5, 7)]),
    (PROMPT, [(5, 6, 8), (9,)]),
    ((*PROMPT[:60], 1, 2), [()]),
    ((4, 4), [(1,)]),
    (PROMPT, [(5, 7)]),
]


@pytest.mark.parametrize(
    ("architecture", "runtime"),
    [*((name, "8 bits") for name in ("llama", "mistral", "qwen2", "qwen3")), ("smollm3", "4 bits"), ("llama", "torch")],
)
def test_logits_match_transformers(architecture, runtime, tmp_path, monkeypatch):
    import torch
    from transformers import AutoConfig, AutoModelForCausalLM

    from mud.agent.local.runtimes.openvino_runtime import OpenVinoRuntime
    from mud.agent.local.runtimes.torch_runtime import TorchRuntime
    from mud.agent.local.setup import conversion, weights

    sizes = {"vocab_size": 128, "hidden_size": 256, "intermediate_size": 256, "num_hidden_layers": 4}
    heads = {"num_attention_heads": 4, "num_key_value_heads": 2, "head_dim": 64}
    config = AutoConfig.for_model(architecture, **sizes, **heads, pad_token_id=0, initializer_range=0.06)
    torch.manual_seed(1)
    model = AutoModelForCausalLM.from_config(config).eval().requires_grad_(False)
    for parameter in (each for each in model.parameters() if each.ndim == 1):  # Biases and gains start out flat.
        parameter += torch.randn_like(parameter) / 5
    model.save_pretrained(tmp_path)
    if runtime == "torch":
        running = TorchRuntime(tmp_path, 1, None)
    else:
        monkeypatch.setattr(conversion, "NARROWEST_AT_4_BITS", 0 if runtime == "4 bits" else 1000)
        conversion.convert(config, weights.from_safetensors(tmp_path), PROMPT, tmp_path / "model.xml", lambda _: None)
        running = OpenVinoRuntime(tmp_path / "model.xml", 1, use_gpu=False)

    running.read(PROMPT, 50)
    assert running.unread(PROMPT) == len(PROMPT) - 51
    for prompt, paths in REQUESTS:
        for path, logits in zip(paths, running.logits(prompt, paths), strict=True):
            expected = model(torch.tensor([prompt + path])).logits[0, -1].numpy()
            assert np.corrcoef(logits, expected)[0, 1] > (0.85 if runtime == "4 bits" else 0.995)
