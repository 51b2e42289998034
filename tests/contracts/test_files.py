"""Users' contracts: extending, bad files, and cassettes made under one."""

import re

import pytest

from replay.errors import InputError
from tests.support.core import load_contract, shipped, shipped_names
from tests.support.folder import ROOT
from tests.support.live import direct, model

STAMP = "message: No., grade: B, date: 2026-12, source: our tests"
DOCS = (ROOT / "docs/contracts.md").read_text("utf-8")


@pytest.fixture
def own(tmp_path):
    def load(text):
        (tmp_path / "own.yaml").write_text(text, "utf-8")
        return load_contract("own.yaml", tmp_path)

    return load


def about(contract):
    return {(rule.check, rule.field): rule.message for rule in contract.rules}


def test_keys_replace_and_the_rest_is_inherited(own):
    changed = {"name": "own", "reads": ("reasoning",)}
    expected = load_contract("deepseek").model_copy(update=changed)
    assert own("extends: DeepSeek\nreads: [reasoning]") == expected


def test_a_rule_replaces_those_of_its_check_and_field(own):
    rule = f"{{check: parameter, field: tool_choice, values: [none], {STAMP}}}"
    contract = own(f"extends: deepseek\nrules: [{rule}]")
    base = load_contract("deepseek")
    assert about(contract) == about(base) | {("parameter", "tool_choice"): "No."}
    assert len(contract.rules) == len(base.rules)


@pytest.mark.parametrize(
    ("remove", "gone"),
    [
        ("parameter", {"tool_choice", "stream_options"}),
        ("{check: parameter, field: tool_choice}", {"tool_choice"}),
    ],
)
def test_rules_are_removed_by_check_or_by_field(own, remove, gone):
    left = about(own(f"extends: deepseek\nremove: [{remove}]"))
    assert about(load_contract("deepseek")).keys() - left == {("parameter", f) for f in gone}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("- a list", 1, "should be a mapping"),
        ("name: x\nemits: [a", 3, "expected"),
        ("name: x\nemits: []\nreads: []\ndate: 2026-12", 1, "'source' is missing"),
        ("name: x\nextends: depseek", 2, "Did you mean 'deepseek'?"),
        ("name: x\nextends: [deepseek]", 2, "no contract is named"),
        ("name: x\nextends: own.yaml", 2, "no contract is named"),
        ("extends: vllm\nread: [a]", 2, "Did you mean 'reads'?"),
        ("extends: vllm\nreads: reasoning", 2, "valid list"),
        ("extends: vllm\ndialect: grpc", 2, "'chat'"),
        ("extends: vllm\nmodels: (", 2, "2: this is not a valid regular expression"),
        ("extends: vllm\nhosts:\n- a.test\n- https://b.test", 4, "no scheme"),
        ("extends: vllm\nuntil: August", 2, "2025-08"),
        ("extends: vllm\nswitches:\n- {thinkng: true}", 3, "Did you mean 'thinking'?"),
        ("extends: deepseek\nremove:\n- role\n- unsigned", 4, "no such rule"),
        ("extends: deepseek\nremove:\n- role\n- rol", 4, "check should be"),
        (f"extends: deepseek\nrules:\n- {{check: lost, {STAMP}}}", 3, "check should be"),
        (f"extends: deepseek\nrules:\n- {{check: parameter, {STAMP}}}", 3, "needs `field`"),
        (f"extends: vllm\nrules:\n- {{check: unsigned, status: 200, {STAMP}}}", 3, "400"),
        ("extends: deepseek\nrules:\n- {check: unsigned, message: No.}", 3, "'grade' is missing"),
    ],
)
def test_a_bad_file_is_named_with_its_line(own, text, line, words):
    with pytest.raises(InputError) as caught:
        own(text)
    assert f"own.yaml:{line}: " in str(caught.value)
    assert words in str(caught.value)


@pytest.mark.parametrize("name", ["own", "deepseek"])
def test_a_cassette_keeps_the_users_contract(loop, serve, name):
    """Under any other contract, reasoning that goes back in <think> tags would be a finding."""
    loop.write(
        "own.yaml", f"extends: deepseek\nname: {name}\nreads: [content]\nremove: [state_missing]"
    )
    loop.entries(api=direct(serve(model()).url, contract="own.yaml"))
    assert loop.call("run", "--live").code == 0
    loop.write("own.yaml", "not: [a contract")
    cassette = "cassettes/api/loop.yaml"
    assert loop.call("diff", cassette, cassette).code == 0
    checked = loop.call("check", cassette)
    assert (checked.code, f"contract {name}" in checked.out) == (0, True)
    assert loop.call("check", cassette, "--contract", "deepseek").code == 1


def test_a_shipped_contract_is_named_for_its_file_and_is_in_the_docs():
    assert tuple(each.name for each in shipped()) == shipped_names()
    table = DOCS.partition("## Shipped")[2].partition("\n## ")[0]
    assert sorted(re.findall(r"(?m)^\| `([^`]+)`", table)) == list(shipped_names())


@pytest.mark.parametrize("text", re.findall(r"(?s)```yaml\n(.*?)```", DOCS))
def test_the_docs_examples_load(own, text):
    assert own(text).rules
