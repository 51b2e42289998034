"""Nothing above `replay.dialects` knows a dialect, so a new one changes that package alone."""

import ast
from pathlib import Path

import pytest

import replay
from replay.dialects import DIALECTS

PACKAGE = Path(replay.__file__).parent
ORDINARY_WORDS = {"messages", "responses", "interactions"}
"""These also name keys of hopreplay's own files, so they count only in a comparison."""
WIRE_KEYS = {
    *("choices", "candidates", "contents", "finishReason", "stop_reason"),
    *("functionCall", "functionResponse", "functionDeclarations", "function_call", "tool_use"),
    *("thoughtSignature", "reasoning_content", "encrypted_content", "partial_json", "input_schema"),
    *("previous_response_id", "usageMetadata", "modelVersion", "sequence_number", "tool_choice"),
}


def dialect_knowledge(source):
    """Yield each import of a dialect's module, and each dialect's name or wire key in `source`."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}"
                inside = path.partition("replay.dialects.")[2]
                if inside.replace("_", ".").partition(".")[0] in DIALECTS:
                    yield inside
        elif isinstance(node, ast.Constant):
            if node.value in (DIALECTS.keys() - ORDINARY_WORDS) | WIRE_KEYS:
                yield node.value
        elif isinstance(node, ast.Compare | ast.Subscript) and (
            "dialect" in ast.unparse(next(ast.iter_child_nodes(node))).lower()
        ):
            constants = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
            yield from ORDINARY_WORDS.intersection(constants)


def test_no_module_above_the_dialects_names_one_or_reads_its_keys():
    found = {
        name: known
        for path in PACKAGE.rglob("*.py")
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith(
            ("dialects/", "readers/", "wire/", "templates/")
        )
        if (known := sorted({*dialect_knowledge(path.read_text("utf-8"))}))
    }
    assert found == {}


@pytest.mark.parametrize(
    "source",
    [
        "from replay.dialects import shapes, chat",
        "from replay.dialects.responses_items import Reader",
        "import replay.dialects.gemini",
        "usual = {'chat': 'deepseek'}",
        "request.dialect in ('messages', 'responses')",
        "DIALECTS['responses']",
        "body['choices']",
    ],
)
def test_knowledge_of_a_dialect_is_noticed(source):
    assert list(dialect_knowledge(source))
