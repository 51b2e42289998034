"""Agents' stored conversations: they fail by a rule or a refusal, and never pass."""

import json
from pathlib import Path

import pytest

from tests.support.core import check_file

SIGNED = {"type": "thinking", "thinking": "", "signature": "EqQBCkgIBxABGAIiQLq7x" * 3}
BLANK = SIGNED | {"thinking": "Look it up.", "signature": ""}
BAD_SIGNATURE = "API Error: 400 messages.1.content.0: Invalid `signature` in `thinking` block"
NO_THINKING = "API Error: 400 Expected `thinking` or `redacted_thinking`, but found `tool_use`."


def claude(*lines):
    """Each line is the child of the one before it, unless it names another by its number."""
    return [
        {"uuid": str(at), "sessionId": "s", "parentUuid": str(at - 1) if at > 1 else None} | line
        for at, line in enumerate(lines, 1)
    ]


def user(content="Is it in?", **more):
    return {"type": "user", "message": {"role": "user", "content": content}} | more


def block(answer, content, model="claude-sonnet-4-6", **more):
    message = {"id": answer, "model": model, "role": "assistant", "content": [content]}
    return {"type": "assistant", "message": message} | more


def use(answer, call, **more):
    return block(answer, {"type": "tool_use", "id": call, "name": "Grep", "input": {}}, **more)


def result(call, **more):
    return user([{"type": "tool_result", "tool_use_id": call, "content": "Yes"}], **more)


def says(answer, text="Yes.", **more):
    return block(answer, {"type": "text", "text": text}, **more)


def error(text):
    return says("e", text, model="<synthetic>", isApiErrorMessage=True)


def codex(*items):
    head = [("session_meta", {"id": "s"}), ("turn_context", {"model": "gpt-5-codex"})]
    lines = [each if isinstance(each, tuple) else ("response_item", each) for each in items]
    return [{"type": kind, "payload": payload} for kind, payload in head + lines]


def pi(*lines):
    entries = (each if "type" in each else {"type": "message", "message": each} for each in lines)
    chain = [{"id": str(at), "parentId": str(at - 1)} | e for at, e in enumerate(entries, 2)]
    return [{"type": "session", "id": "s", "cwd": "/app"}, *chain]


def answer(speaker, *content, **more):
    return {"role": "assistant", "api": speaker[0], "model": speaker[1], "content": content} | more


def failed(speaker, words):
    return answer(speaker, stopReason="error", errorMessage=words)


ROUND = user(), block("a", SIGNED), use("a", "t1"), result("t1")
ASK = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Is it in?"}]}
THINK = {"type": "reasoning", "summary": [], "encrypted_content": "gAAAAAB8JdXg" * 5}
CALL = {"type": "function_call", "name": "ls", "arguments": "{}", "call_id": "c1"}
OUT = {"type": "function_call_output", "call_id": "c1", "output": "Yes"}
SAY = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Yes."}]}
DEEPSEEK, GEMINI = ("openai-completions", "deepseek-v4-pro"), ("google-vertex", "gemini-3-pro")
CLAUDE, GPT = ("anthropic-messages", "claude-sonnet-4-6"), ("openai-responses", "gpt-5.5")
ASKS = {"role": "user", "content": "Is it in?"}
THOUGHT = {"type": "thinking", "thinking": "Look it up.", "thinkingSignature": "reasoning_content"}
TOOL = {"type": "toolCall", "id": "c1", "name": "ls", "arguments": {}}
SIGNED_TOOL = TOOL | {"thoughtSignature": "CiQB0e2Kb7x9" * 4}
DONE = {"role": "toolResult", "toolCallId": "c1", "content": [{"type": "text", "text": "Yes"}]}
PASS_BACK = "400 The `reasoning_content` in the thinking mode must be passed back to the API."

HEALTHY = {
    "claude: a round": claude(*ROUND, says("b")),
    "claude: a result off the chain": claude(
        *ROUND[:3], use("a", "t2"), result("t1", parentUuid="3"), result("t2", parentUuid="4")
    ),
    "claude: a call off the chain": claude(
        *ROUND[:3], use("a", "t2"), result("t2"), result("t1", parentUuid="3"), says("b")
    ),
    "claude: a result between two calls": claude(*ROUND, use("a", "t2"), result("t2"), says("b")),
    "claude: a note between two results": claude(
        *ROUND[:3], use("a", "t2"), result("t1"), user("Skill", isMeta=True), result("t2")
    ),
    "claude: an interrupted call": claude(*ROUND[:3]),
    "claude: interrupted thinking": claude(
        *ROUND, block("b", BLANK), user("[Request interrupted]")
    ),
    "claude: a branch that was left": claude(
        user(), block("x", BLANK), use("x", "t0"), says("b", parentUuid="1")
    ),
    "claude: a side chain": claude(
        *ROUND[:3],
        user(parentUuid=None, isSidechain=True),
        use("s", "t9", isSidechain=True),
        result("t9", isSidechain=True),
        result("t1", parentUuid="3"),
    ),
    "claude: a compaction": claude(
        user(),
        block("x", BLANK),
        says("x"),
        {"type": "system", "subtype": "compact_boundary", "parentUuid": None},
        *ROUND,
    ),
    "claude: a switch of model": claude(
        user(), block("x", BLANK, "glm-5"), says("x", model="glm-5"), *ROUND
    ),
    "claude: an outage and a full context": claude(
        *ROUND, error("API Error: 529 Overloaded"), error("API Error: 400 prompt is too long")
    ),
    "claude: a server error that is named, with no number": claude(
        *ROUND, error("InternalServerError: the thinking block could not be processed")
    ),
    "codex: an interrupted call": codex(ASK, THINK, CALL, ASK, THINK, SAY, ASK, THINK),
    "codex: a compaction": codex(ASK, SAY, OUT, ("compacted", {"message": "So far"}), ASK, SAY),
    "codex: a rollback": codex(
        ASK, SAY, ASK, OUT, ("event_msg", {"type": "thread_rolled_back", "num_turns": 1})
    ),
    "pi: thinking is off": pi(ASKS, answer(DEEPSEEK, TOOL), DONE),
    "pi: a switch of model": pi(
        ASKS, answer(DEEPSEEK, THOUGHT, TOOL), DONE, answer(GEMINI, SIGNED_TOOL), DONE
    ),
    "pi: an aborted answer": pi(
        ASKS, answer(GEMINI, TOOL, stopReason="aborted"), DONE, ASKS, answer(GEMINI, SIGNED_TOOL)
    ),
    "pi: a reasoning item": pi(
        ASKS,
        answer(GPT, THOUGHT | {"thinkingSignature": json.dumps(THINK)}, TOOL | {"id": "c1|fc_1"}),
        DONE | {"toolCallId": "c1|fc_1"},
    ),
    "pi: a compaction": pi(
        *(ASKS, DONE, ASKS, answer(CLAUDE, TOOL), DONE),
        {"type": "compaction", "summary": "So far", "firstKeptEntryId": "4"},
    ),
}
IN, AFTER = "storage", "adapter"
BROKEN = {
    "claude: a blank signature": (claude(user(), block("a", BLANK), *ROUND[2:]), "dropped", 2, IN),
    "claude: the second turn's blank signature, refused": (
        claude(*ROUND, block("b", BLANK), use("b", "t2"), result("t2"), error(BAD_SIGNATURE)),
        *("dropped", 5, IN),
    ),
    "claude: a result with no call": (claude(user(), says("a"), result("t1")), "pairing", 3, IN),
    "claude: a call with no result": (claude(*ROUND[:3], says("b")), "pairing", 3, IN),
    "claude: a signature that looks whole": (
        claude(*ROUND, error(BAD_SIGNATURE)),
        *("altered", 5, AFTER),
    ),
    "claude: thinking that was not sent": (claude(*ROUND, error(NO_THINKING)), "dropped", 5, AFTER),
    "codex: an output with no call": (codex(ASK, THINK, OUT, SAY), "pairing", 5, IN),
    "codex: a refusal": (
        codex(
            *(ASK, THINK, CALL, OUT),
            ("event_msg", {"type": "error", "message": "encrypted content could not be verified"}),
        ),
        *("altered", 7, AFTER),
    ),
    "pi: reasoning that was not sent": (
        pi(ASKS, answer(DEEPSEEK, THOUGHT, TOOL), DONE, failed(DEEPSEEK, PASS_BACK)),
        *("dropped", 5, AFTER),
    ),
    "pi: reasoning that was not stored": (
        pi(ASKS, answer(DEEPSEEK, TOOL), DONE, failed(DEEPSEEK, PASS_BACK)),
        *("dropped", 3, IN),
    ),
    "pi: a call with no signature": (pi(ASKS, answer(GEMINI, TOOL), DONE), "dropped", 3, IN),
}


def checked(tmp_path, lines):
    path = Path(tmp_path, "session.jsonl")
    path.write_text("".join(json.dumps(each) + "\n" for each in lines))
    return check_file(path).result


@pytest.mark.parametrize("lines", HEALTHY.values(), ids=HEALTHY)
def test_a_healthy_store_neither_fails_nor_passes(tmp_path, lines):
    found = checked(tmp_path, lines)

    assert (found.verdict, found.findings) == ("inconclusive", ())
    assert found.exchanges
    assert "does not show what was sent" in found.reason


@pytest.mark.parametrize(("lines", "kind", "line", "fix"), BROKEN.values(), ids=BROKEN)
def test_a_fault_is_named_once_with_its_line(tmp_path, lines, kind, line, fix):
    found = checked(tmp_path, lines)

    assert found.verdict == "fail"
    assert [(f.kind, f.where[0].line, f.fix) for f in found.findings] == [(kind, line, fix)]
    assert (f"Line {line} " if fix == IN else "after storing it") in found.findings[0].detail


def test_lines_that_are_each_others_parents_are_read_once(tmp_path):
    assert checked(tmp_path, claude(user(parentUuid="2"), says("a"))).exchanges == 1


@pytest.mark.parametrize(("count", "unread"), [(20, []), (23, [3])])
def test_refusals_before_the_last_twenty_count_as_unread(tmp_path, count, unread):
    lines = claude(*ROUND, *[error(BAD_SIGNATURE)] * count)
    (path := tmp_path / "s.jsonl").write_text("\n".join(map(json.dumps, lines)))
    blocking = check_file(path).result.coverage.blocking
    assert [each.count for each in blocking if each.why == "unread"] == unread
