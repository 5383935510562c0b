"""Writes a SmolLM model as a GGUF file, for tests and benchmarks on llama.cpp where no ready-made file can be had."""

import argparse
import json
from pathlib import Path

import gguf
from safetensors import safe_open

ARCHITECTURES = {"llama": (gguf.MODEL_ARCH.LLAMA, "smollm"), "smollm3": (gguf.MODEL_ARCH.SMOLLM3, "smaug-bpe")}


def make_gguf(folder: Path, file: Path, kind: str = "Q8_0") -> None:
    config = json.loads((folder / "config.json").read_text(encoding="utf-8"))
    architecture, pre_tokenizer = ARCHITECTURES[config["model_type"]]
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(file, gguf.MODEL_ARCH_NAMES[architecture])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_tokenizer_pre(pre_tokenizer)
    _add_tokenizer(writer, folder, config["vocab_size"])
    names = gguf.get_tensor_name_map(architecture, config["num_hidden_layers"])
    for shard in sorted(folder.glob("*.safetensors")):
        with safe_open(shard, "pt") as weights:
            for name in weights.keys():  # noqa: SIM118
                weight = weights.get_tensor(name).float().numpy()
                if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbouring pairs, not halves.
                    weight = weight.reshape(count, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
                form = gguf.GGMLQuantizationType["F32" if weight.ndim == 1 else "Q8_0" if "embed" in name else kind]
                renamed = names.get_name(name, try_suffixes=(".weight",)) or name
                writer.add_tensor(renamed, gguf.quantize(weight, form), raw_dtype=form)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, size: int) -> None:
    tokenizer = json.loads((folder / "tokenizer.json").read_text(encoding="utf-8"))
    tokens = {number: (token, gguf.TokenType.NORMAL) for token, number in tokenizer["model"]["vocab"].items()}
    for added in tokenizer["added_tokens"]:
        kind = gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED
        tokens[added["id"]] = added["content"], kind
    listed = [tokens.get(number, (f"[PAD{number}]", gguf.TokenType.UNUSED)) for number in range(size)]
    writer.add_tokenizer_model("gpt2")
    writer.add_token_list([token for token, _kind in listed])
    writer.add_token_types([kind for _token, kind in listed])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with config.json, the tokenizer and .safetensors weights")
    parser.add_argument("file", type=Path)
    parser.add_argument("--kind", choices=("Q4_0", "Q8_0"), default="Q4_0")
    options = parser.parse_args()
    make_gguf(options.folder, options.file, options.kind)


if __name__ == "__main__":
    main()
