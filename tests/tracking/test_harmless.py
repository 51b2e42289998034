"""What real chains do all the time, and that must raise no finding."""

import pytest

from tests.support.chains import play_mutable

HARMLESS = [
    # changes, contract, scenario, stream
    ("", "deepseek", "tool-loop", False),
    ("", "vllm", "long-trace", True),
    ("", "deepseek", "empty-reasoning", True),
    ("", "deepseek", "null-content", False),
    ("", "deepseek", "chinese-emoji", True),
    ("memory:system", "deepseek", "second-turn", False),
    ("outbound:system gateway:system", "vllm", "sequential-calls", False),
    ("memory:trim", "deepseek", "second-turn", False),
    ("outbound:trim", "deepseek", "second-turn", False),
    ("gateway:trim", "deepseek", "second-turn", False),
    ("outbound:forget-finished", "vllm", "second-turn", False),
    ("memory:unfamiliar database:unfamiliar", "deepseek", "second-turn", False),
    ("memory:unfamiliar", "deepseek", "empty-reasoning", False),
    ("memory:nested", "deepseek", "parallel-calls", False),
    ("memory:nested", "deepseek", "second-turn", False),
    ("database:nested", "vllm", "empty-reasoning", False),
    ("database:rows", "deepseek", "sequential-calls", False),
    ("sdk:reorder database:reorder gateway:reorder", "deepseek", "tool-loop", False),
    ("sdk:reserialize", "deepseek", "chinese-emoji", False),
    ("response:reserialize", "deepseek", "parallel-calls", True),
    ("gateway:reserialize", "vllm", "parallel-calls", False),
    ("outbound:null-content", "deepseek", "tool-loop", False),
    ("response:rechunk", "deepseek", "chinese-emoji", True),
    ("response:rename", "deepseek", "tool-loop", True),
    ("app:retry", "deepseek", "second-turn", False),
    ("gateway:retry", "deepseek", "sequential-calls", True),
    ("gateway:fill", "deepseek", "tool-loop", False),
    ("outbound:drop", "deepseek-r1", "tool-loop", False),
    ("gateway:drop", "deepseek-r1", "tool-loop", True),
    ("outbound:force-tool", "vllm", "tool-loop", False),
    ("outbound:rename gateway:right-name", "deepseek", "tool-loop", False),
    ("outbound:rename gateway:right-name", "vllm", "tool-loop", False),
    *(
        (f"app:{form}-{moment}", "deepseek", "second-turn", False)
        for form in ("title", "summary", "title-tool")
        for moment in ("before", "between", "after")
    ),
]


@pytest.mark.parametrize("changes, contract, scenario, stream", HARMLESS)
def test_a_harmless_change_gives_no_finding(folder, changes, contract, scenario, stream):
    result = play_mutable(folder, changes, contract, scenario, stream)
    assert (result.verdict, result.reason, result.findings) == ("pass", None, ())
