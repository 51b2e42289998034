"""Download SmolLM3-3B and write it as a GGUF file with 4-bit weights, to the path that is given."""

import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy bfloat16)
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

REPOSITORY = "HuggingFaceTB/SmolLM3-3B"
ARCHITECTURE = gguf.MODEL_ARCH.SMOLLM3


def describe(writer, config):
    writer.add_name(REPOSITORY)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q4_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    for add, key in [
        (writer.add_context_length, "max_position_embeddings"),
        (writer.add_block_count, "num_hidden_layers"),
        (writer.add_embedding_length, "hidden_size"),
        (writer.add_feed_forward_length, "intermediate_size"),
        (writer.add_head_count, "num_attention_heads"),
        (writer.add_head_count_kv, "num_key_value_heads"),
        (writer.add_layer_norm_rms_eps, "rms_norm_eps"),
        (writer.add_rope_freq_base, "rope_theta"),
    ]:
        add(config[key])


def add_vocabulary(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_bytes())
    ordinary = tokenizer["model"]["vocab"]
    tokens = sorted(ordinary, key=ordinary.get)
    types = [gguf.TokenType.NORMAL] * len(tokens)
    for added in tokenizer["added_tokens"]:
        assert added["id"] == len(tokens)
        tokens.append(added["content"])
        types.append(gguf.TokenType.CONTROL if added["special"] else gguf.TokenType.USER_DEFINED)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("llama-bpe")
    writer.add_token_list(tokens)
    writer.add_token_types(types)
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)


def interleaved(weights, head_size):
    """llama.cpp rotates neighbouring rows, so put each beside its partner from the other half."""
    rows = np.arange(len(weights)).reshape(-1, 2, head_size // 2)
    return weights[rows.transpose(0, 2, 1).ravel()]


def stored_as(name, weights):
    """The embedding also scores the next token, and so keeps more bits."""
    if weights.ndim == 1:
        return gguf.GGMLQuantizationType.F32
    if name == "token_embd.weight":
        return gguf.GGMLQuantizationType.Q8_0
    return gguf.GGMLQuantizationType.Q4_0


def add_weights(writer, folder, config):
    names = gguf.TensorNameMap(ARCHITECTURE, config["num_hidden_layers"])
    for path in sorted(folder.glob("*.safetensors")):
        with safe_open(path, "numpy") as shard:
            for key in shard.offset_keys():
                name = names.get_name(key, try_suffixes=[".weight"])
                weights = shard.get_tensor(key).astype(np.float32)
                if name.endswith(("attn_q.weight", "attn_k.weight")):
                    head_size = config["hidden_size"] // config["num_attention_heads"]
                    weights = interleaved(weights, head_size)
                kind = stored_as(name, weights)
                writer.add_tensor(name, gguf.quantize(weights, kind), raw_dtype=kind)


def convert(target):
    wanted = ["*.safetensors", "*.json", "*.jinja"]
    folder = Path(snapshot_download(REPOSITORY, allow_patterns=wanted))
    config = json.loads((folder / "config.json").read_bytes())
    unfinished = target.with_suffix(".part")
    writer = gguf.GGUFWriter(unfinished, gguf.MODEL_ARCH_NAMES[ARCHITECTURE])
    describe(writer, config)
    add_vocabulary(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    unfinished.replace(target)


if __name__ == "__main__":
    convert(Path(sys.argv[1]))
