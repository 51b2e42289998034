"""Nothing above `replay.dialects` knows a dialect, so a new one changes that package alone."""

import ast
import re
from pathlib import Path

import pytest

import replay
from replay.dialects import DIALECTS

PACKAGE = Path(replay.__file__).parent
ORDINARY_WORDS = {"messages", "responses", "interactions"}
"""These also name keys of hopreplay's own files, so they count only in a comparison."""
PLAIN_WORDS = {"content", "input", "message", "output", "steps"}


def declared_keys():
    """Yield each key that a dialect declares, unless it is a word that any program may use."""
    for dialect in DIALECTS.values():
        layout = dialect.layout._replace(words=(), keywords=(), how_to_answer=(), litellm_calls=())
        declared = repr((layout, dialect.fields, dialect.harmless[1:], dialect.shortening[:4]))
        for text in re.findall(r"'([^']*)'", declared):
            yield from (key for key in re.findall(r"\w+", text) if re.search("[a-z][_A-Z]", key))
        yield from {dialect.history, *layout.turn} - PLAIN_WORDS


OWN_KEYS = {
    *("tool_calls", "tool_call_id", "call_id", "finish_reason", "tool_choice", "response_format"),
    *("prompt_tokens", "completion_tokens", "reasoning_tokens", "total_tokens"),
}
"""hopreplay's own files and reports have taken these over from Chat Completions."""
WIRE_KEYS = {*declared_keys()} - ORDINARY_WORDS - OWN_KEYS
ALLOWED = {
    # Bedrock's logs name a model as Converse does.
    "readers/bedrock_logs.py": ["modelId"],
    # Claude Code stores this dialect's blocks, and the dialect reads them.
    "readers/stored/claude_code.py": ["messages"],
    # Codex stores this dialect's items, but sends back only some kinds and rewrites one.
    "readers/stored/codex.py": [
        *("custom_tool_call", "custom_tool_call_output", "encrypted_content"),
        *("function_call", "function_call_output", "responses"),
    ],
    # Gemini CLI stores this dialect's parts, among records of its own.
    "readers/stored/gemini_cli.py": [
        "functionCall",
        "functionResponse",
        "gemini",
        "thoughtSignature",
    ],
    # opencode keeps each provider's state under that provider's name for it.
    "readers/stored/opencode.py": ["encrypted_content", "thoughtSignature"],
    # pi's own format has these words too.
    "readers/stored/pi.py": ["stopReason", "thinkingLevel", "thoughtSignature", "toolResult"],
    # OpenTelemetry's name for an operation.
    "readers/spans.py": ["chat"],
    # An adapter says on which of its APIs its server can show a prompt.
    "runner/endpoints/adapters/llama_cpp.py": ["chat"],
    "runner/endpoints/adapters/ollama.py": ["chat", "ollama"],
    "runner/endpoints/adapters/sglang.py": ["chat"],
    "runner/endpoints/adapters/vllm.py": ["chat"],
    # The names of a special token and of a template in a model's folder.
    "templates/sources.py": ["eos_token", "tool_use"],
    # The messages of apps borrow words from every dialect.
    "wire/shapes.py": ["function_call", "function_call_output", "tool_name", "tool_result"],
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
        if not (name := path.relative_to(PACKAGE).as_posix()).startswith("dialects/")
        if (known := sorted({*dialect_knowledge(path.read_text("utf-8"))}))
    }
    assert found == ALLOWED


@pytest.mark.parametrize(
    "source",
    [
        "from replay.dialects import shapes, chat",
        "from replay.dialects.responses.items import Reader",
        "import replay.dialects.gemini",
        "usual = {'chat': 'deepseek'}",
        "request.dialect in ('messages', 'responses')",
        "DIALECTS['responses']",
        "body['choices']",
        "part['thoughtSignature']",
        "body['inferenceConfig']",
    ],
)
def test_knowledge_of_a_dialect_is_noticed(source):
    assert list(dialect_knowledge(source))
