"""Train the tiny model from nothing, and write it as GGUF: `python train.py FILE`."""

import json
import sys
from functools import cache
from pathlib import Path
from random import Random

import gguf
import network
import torch
from conversations import END, SCENARIOS, SERVERS, sequences
from tokenizers import Tokenizer, models, pre_tokenizers, trainers

STEPS, PLAYS_PER_STEP = 1300, 5
TEMPERATURE = 0.4
"""The model can't count its extra rounds, and at 1 it sometimes makes more than a run allows.
This is built into the weights, since Ollama's /v1 ignores a Modelfile's temperature."""
CONTROL = ["<|endoftext|>", "<|im_start|>", END]
TAGS = ["<think>", "</think>", "<tool_call>", "</tool_call>"]


def trained_tokenizer(random):
    plays = (sequences(scenario, random) for scenario in SCENARIOS * 20)
    texts = [text for play in plays for sequence in play for text, _ in sequence]
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=1536,
        special_tokens=CONTROL + TAGS,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer


def trained_model(tokenizer, random):
    encoded = cache(lambda text: tokenizer.encode(text).ids)
    model = network.Llama(tokenizer.get_vocab_size())
    optimizer = torch.optim.AdamW(model.parameters(), 6e-3, (0.9, 0.98), fused=True)
    # A long scenario is drawn less often, or it would take most of the time.
    weights = [len(str(scenario)) ** -0.5 for scenario in SCENARIOS]
    for step in range(STEPS):
        optimizer.param_groups[0]["lr"] = 6e-3 * min((step + 1) / 20, 1 - step / STEPS)
        batch = [
            [(token, written) for text, written in sequence for token in encoded(text)]
            for scenario in random.choices(SCENARIOS, weights, k=PLAYS_PER_STEP)
            for sequence in sequences(scenario, random)
        ]
        tokens, written = map(
            torch.tensor, zip(*(pair for each in batch for pair in each), strict=True)
        )
        logits = model(tokens, [len(each) for each in batch], written.roll(-1))
        loss = torch.nn.functional.cross_entropy(logits, tokens[written])
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
        optimizer.step()
        if step % 100 == 99:
            print(f"step {step + 1} of {STEPS}: loss {loss.item():.3f}", flush=True)
    model.output.weight.data /= TEMPERATURE
    return model


def write_gguf(path, model, tokenizer):
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_name("tiny")
    writer.add_file_type(gguf.LlamaFileType.ALL_F32)
    writer.add_context_length(network.CONTEXT)
    writer.add_embedding_length(network.WIDTH)
    writer.add_feed_forward_length(network.HIDDEN)
    writer.add_block_count(network.LAYERS)
    writer.add_head_count(network.HEADS)
    writer.add_head_count_kv(network.HEADS)
    writer.add_rope_dimension_count(network.HEAD_WIDTH)
    writer.add_rope_freq_base(network.ROPE_BASE)
    writer.add_layer_norm_rms_eps(network.EPSILON)

    tokens = [tokenizer.id_to_token(number) for number in range(tokenizer.get_vocab_size())]
    kinds = dict.fromkeys(CONTROL, gguf.TokenType.CONTROL)
    kinds |= dict.fromkeys(TAGS, gguf.TokenType.USER_DEFINED)
    merges = json.loads(tokenizer.to_str())["model"]["merges"]
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("gpt-2")
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.get(token, gguf.TokenType.NORMAL) for token in tokens])
    writer.add_token_merges([" ".join(pair) for pair in merges])
    writer.add_bos_token_id(0)
    writer.add_eos_token_id(tokens.index(END))
    writer.add_add_bos_token(False)
    writer.add_chat_template((SERVERS / "templates/good.jinja").read_text())

    for name, tensor in model.state_dict().items():
        writer.add_tensor(name, tensor.numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


if __name__ == "__main__":
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    random, path = Random(0), Path(sys.argv[1])
    tokenizer = trained_tokenizer(random)
    write_gguf(path.with_suffix(".part"), trained_model(tokenizer, random), tokenizer)
    path.with_suffix(".part").replace(path)
