"""Write a model folder with no weights for each family: TEMPLATES FOLDER.

It runs in a vLLM release's Python. The vocabulary is a small public model's, with the family's
markers added, so a text splits into other tokens than it would for the real model.
"""

import json
import sys
from pathlib import Path

import yaml
from huggingface_hub import hf_hub_download
from tokenizers import AddedToken, Tokenizer

DONOR = "HuggingFaceTB/SmolLM2-135M-Instruct"
CONTEXT = 32768


def build(family, templates, folder):
    stops = family["stops"]
    start = family.get("start", stops[0])
    tokenizer = Tokenizer.from_file(hf_hub_download(DONOR, "tokenizer.json"))
    tokenizer.add_special_tokens([start, *stops, *family.get("special", ())])
    tokenizer.add_tokens([AddedToken(each, normalized=False) for each in family.get("markers", ())])
    stop_ids = [tokenizer.token_to_id(each) for each in stops]

    model = json.loads(Path(hf_hub_download(DONOR, "config.json")).read_bytes()) | {
        "vocab_size": tokenizer.get_vocab_size(),
        "max_position_embeddings": CONTEXT,
        "bos_token_id": tokenizer.token_to_id(start),
        "eos_token_id": stop_ids[0],
    }
    chat = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "bos_token": start,
        "eos_token": stops[0],
        "model_max_length": CONTEXT,
        "clean_up_tokenization_spaces": False,
    }
    if "template" in family:
        chat["chat_template"] = (templates / f"{family['template']}.jinja").read_text("utf-8")

    folder.mkdir(parents=True, exist_ok=True)
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "config.json").write_text(json.dumps(model))
    (folder / "tokenizer_config.json").write_text(json.dumps(chat))
    (folder / "generation_config.json").write_text(json.dumps({"eos_token_id": stop_ids}))


if __name__ == "__main__":
    templates, models = map(Path, sys.argv[1:])
    families = yaml.safe_load(Path(__file__).with_name("families.yaml").read_bytes())
    for name, family in families.items():
        build(family, templates, models / name)
