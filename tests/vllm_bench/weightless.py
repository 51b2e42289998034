"""Write a model folder with Qwen3's template and markers and no weights: TEMPLATE FOLDER.

The vocabulary is a small public model's, so token counts differ from Qwen3's own.
"""

import json
import sys
from pathlib import Path

from huggingface_hub import snapshot_download  # type: ignore[import-not-found]
from tokenizers import AddedToken, Tokenizer  # type: ignore[import-not-found]

# It already frames messages with <|im_start|> and <|im_end|>, as Qwen3 does.
DONOR = "HuggingFaceTB/SmolLM2-135M-Instruct"
TAGS = ("think", "tool_call", "tool_response")
CONTEXT = 32768


def build(template: Path, folder: Path) -> None:
    donor = Path(snapshot_download(DONOR, allow_patterns=["config.json", "tokenizer.json"]))
    tokenizer = Tokenizer.from_file(str(donor / "tokenizer.json"))
    # vLLM's parsers look each marker up as one token, and would never see a special one.
    markers = [f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")]
    tokenizer.add_tokens([AddedToken(marker, normalized=False) for marker in markers])

    model = json.loads((donor / "config.json").read_bytes())
    model.update(vocab_size=tokenizer.get_vocab_size(), max_position_embeddings=CONTEXT)
    chat = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "chat_template": template.read_text("utf-8"),
        "bos_token": tokenizer.id_to_token(model["bos_token_id"]),
        "eos_token": tokenizer.id_to_token(model["eos_token_id"]),
        "model_max_length": CONTEXT,
        "clean_up_tokenization_spaces": False,
    }

    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"))
    (folder / "config.json").write_text(json.dumps(model))
    (folder / "tokenizer_config.json").write_text(json.dumps(chat))


if __name__ == "__main__":
    build(*map(Path, sys.argv[1:]))
