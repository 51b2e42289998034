import json
import sys

import gguf
import numpy
import pytest

from replay.errors import InputError
from replay.templates.sources import read_template
from tests.templates.written import GOOD

CONFIG, JINJA = "tokenizer_config.json", "chat_template.jinja"
NAMED = [{"name": name, "template": name} for name in ("default", "tool_use", "rag")]


def holding(template, **more):
    return json.dumps({"chat_template": template, **more})


@pytest.mark.parametrize(
    ("files", "given", "text"),
    [
        ({CONFIG: holding("config")}, CONFIG, "config"),
        ({"A.JSON": "\ufeff" + holding("config")}, "A.JSON", "config"),
        ({CONFIG: holding(NAMED)}, CONFIG, "tool_use"),
        ({CONFIG: holding(NAMED[::2])}, ".", "default"),
        ({CONFIG: holding("config"), JINJA: "file"}, ".", "file"),
        ({CONFIG: holding("config"), JINJA: "file"}, CONFIG, "config"),
        ({CONFIG: "{}", JINJA: "file"}, CONFIG, "file"),
        ({CONFIG: "{}", "chat_template.json": holding("processor")}, ".", "processor"),
        ({JINJA: "file", "additional_chat_templates/tool_use.jinja": "tools"}, ".", "tools"),
        ({JINJA: "file", "additional_chat_templates/rag.jinja": "rag"}, ".", "file"),
    ],
)
def test_the_template_for_tools_is_chosen(folder, files, given, text):
    for name, content in files.items():
        folder.write(name, content)
    assert read_template(folder.path / given).text == text


def test_special_tokens_are_texts_or_objects(folder):
    tokens = {"bos_token": {"content": "<b>"}, "eos_token": "<e>", "pad_token": None}
    path = folder.write(CONFIG, holding("x", add_bos_token=True, **tokens))
    assert read_template(path).tokens == {"bos_token": "<b>", "eos_token": "<e>"}


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        (CONFIG, "{\n,", "line 2"),
        (CONFIG, "[]", "not a JSON object"),
        (CONFIG, "{}", "no chat template"),
        (CONFIG, holding([1]), "neither a text nor a list"),
        (CONFIG, holding([{"name": n, "template": ""} for n in "ab"]), "tool_use or default"),
        ("a.jinja", b"\xff\xfe", "not UTF-8"),
        ("a.gguf", b"", "not a whole GGUF file"),
        ("a.gguf", b"GGUF\x03\0\0\0" + b"\xff" * 40, "not a whole GGUF file"),
    ],
)
def test_a_bad_file_says_what_is_wrong(folder, name, content, words):
    with pytest.raises(InputError, match=words):
        read_template(folder.write(name, content))


def test_a_bom_and_crlf_change_nothing_in_a_folder_of_templates(folder):
    folder.write("a.jinja", GOOD)
    folder.write("b.JINJA", "\ufeff" + GOOD.replace("\n", "\r\n"))
    run = folder.call("template", "--json", ".")
    compared = json.loads(run.out)["comparison"]
    assert (run.code, compared["facts"], compared["prompt"]) == (0, [], [])


def write_gguf(path, endianess=gguf.GGUFEndian.LITTLE):
    writer = gguf.GGUFWriter(path, "llama", endianess=endianess)
    writer.add_token_list(["<b>", "word", "<終>"])
    writer.add_token_types([3, 1, 3])
    writer.add_bos_token_id(0)
    writer.add_eos_token_id(2)
    writer.add_chat_template(NAMED)
    writer.add_tensor("weights", numpy.zeros(1000, numpy.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path


@pytest.mark.parametrize("endianess", gguf.GGUFEndian)
def test_a_gguf_file_needs_no_suffix_and_no_weights(folder, endianess):
    path = write_gguf(folder.path / "sha256-1", endianess)
    path.write_bytes(path.read_bytes()[:-4000])
    template = read_template(path)
    assert template.text == "tool_use"
    assert template.tokens == {"bos_token": "<b>", "eos_token": "<終>"}


def test_gguf_metadata_cut_anywhere_is_refused(folder):
    whole = write_gguf(folder.path / "a.gguf").read_bytes()
    for size in range(0, whole.index(b"weights") - 8, 3):
        with pytest.raises(InputError, match="not a whole GGUF file"):
            read_template(folder.write(f"{size}.gguf", whole[:size]))


def test_without_gguf_the_extra_is_named(folder, monkeypatch):
    write_gguf(folder.path / "a.gguf")
    monkeypatch.setitem(sys.modules, "gguf", None)
    monkeypatch.delitem(sys.modules, "replay.templates.gguf_metadata", raising=False)
    run = folder.call("template", "a.gguf")
    assert run.code == 2
    assert "pip install 'hopreplay[gguf]'" in run.out
