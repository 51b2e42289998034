"""Our prompts against those of transformers' own `apply_chat_template`.

Templates in the folders that `HOPREPLAY_TEMPLATES` lists, as `PATH` does, are compared too.
"""

import os
from dataclasses import replace
from datetime import datetime
from itertools import product
from pathlib import Path

import pytest

from replay.dialects import template_trials
from replay.errors import InputError
from replay.templates.sandbox import environment, render
from replay.templates.sources import read_template
from tests.templates.written import GOOD, VARIANTS

pytestmark = pytest.mark.slow

FOLDERS = filter(None, os.environ.get("HOPREPLAY_TEMPLATES", "").split(os.pathsep))
REAL = {str(path): path.read_text("utf-8") for f in FOLDERS for path in Path(f).glob("*.jinja")}
TOKENS = {"bos_token": "<b>", "eos_token": "<e>"}


@pytest.fixture
def tokenizer():
    from tokenizers import Tokenizer, models
    from transformers import PreTrainedTokenizerFast

    return PreTrainedTokenizerFast(tokenizer_object=Tokenizer(models.BPE()), **TOKENS)


def theirs(tokenizer, messages):
    try:
        return tokenizer.apply_chat_template(
            messages,
            template_trials.TOOLS,
            add_generation_prompt=True,
            tokenize=False,
            **template_trials.THINKING_ON,
        )
    except Exception:
        return None


def ours(template, messages):
    try:
        rendering = render(template, TOKENS, messages, template_trials.TOOLS)
    except InputError:
        return None
    return None if rendering.error else rendering.prompt


def messages_of(form, number):
    """transformers copies the reasoning to `thinking`, so it is given under both keys."""
    messages = template_trials.conversation(form, number)
    return [m | {"thinking": t} if (t := m.get("reasoning_content")) else m for m in messages]


@pytest.mark.parametrize("name", VARIANTS | REAL)
def test_the_prompt_is_the_same_or_both_raise(tokenizer, name):
    tokenizer.chat_template = (VARIANTS | REAL)[name]
    template = environment(datetime.now()).from_string(tokenizer.chat_template)
    contents = "", "Wait.", None
    for content, arguments, number in product(contents, ("object", "string"), (0, 1, 4)):
        form = template_trials.Form(content, arguments, "reasoning_content")
        without_nulls = messages_of(replace(form, null_keys=False), number)
        assert ours(template, without_nulls) == theirs(tokenizer, messages_of(form, number))


@pytest.mark.parametrize("as_files", [True, False])
def test_a_saved_tokenizer_gives_the_template_that_transformers_uses(tokenizer, tmp_path, as_files):
    tokenizer.chat_template = {"default": "plain", "tool_use": GOOD, "rag": "documents"}
    tokenizer.save_pretrained(tmp_path, save_jinja_files=as_files)
    found = read_template(tmp_path)
    assert (found.text, found.tokens) == (
        tokenizer.get_chat_template(tools=template_trials.TOOLS),
        TOKENS,
    )
