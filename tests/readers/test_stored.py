"""Agents' stored conversations: they fail by a rule or a refusal, and never pass."""

import copy
import json
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from replay.errors import InputError
from tests.readers.test_exports import mutated
from tests.support.core import check_file, load_contract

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
        "altered",
        2,
        IN,
    ),
    "claude: thinking that was not sent": (claude(*ROUND, error(NO_THINKING)), "dropped", 5, AFTER),
    "codex: a refusal": (
        codex(
            *(ASK, THINK, CALL, OUT),
            ("event_msg", {"type": "error", "message": "encrypted content could not be verified"}),
        ),
        *("altered", 4, IN),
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


def opencode(*messages, **info):
    for at, message in enumerate(messages):
        message["info"] = {"id": f"m{at}"} | message["info"]
    return {"info": {"id": "ses_1"} | info, "messages": copy.deepcopy(list(messages))}


def asked(*parts):
    return {"info": {"role": "user"}, "parts": list(parts) or [text("Is it in?")]}


def step(speaker, *parts, **info):
    named = {"role": "assistant", "providerID": speaker[0], "modelID": speaker[1]}
    return {"info": named | info, "parts": [{"type": "step-start"}, *parts]}


def refused(speaker, words, status=400):
    body = json.dumps({"error": {"message": words}})
    data = {"message": words, "statusCode": status, "responseBody": body}
    return step(speaker, error={"name": "APIError", "data": data})


def text(said="Yes."):
    return {"type": "text", "text": said}


def reasoning(**metadata):
    return {"type": "reasoning", "text": "Look it up.", "metadata": metadata}


def tool(call="c1", status="completed", given=None, **metadata):
    state = {"status": status, "input": given or {}, "output": "Yes"}
    return {"type": "tool", "tool": "ls", "callID": call, "state": state, "metadata": metadata}


def chat(*lines):
    """Gemini CLI's lines. Each message's id is the number of its line."""
    numbered = ({"id": str(at)} | e if "type" in e else e for at, e in enumerate(lines, 2))
    return [{"sessionId": "s", "projectHash": "h"}, *numbered]


def whole(lines):
    return lines[0] | {"messages": lines[1:]}


def gemini(content="", **more):
    return {"type": "gemini", "content": content, "model": "gemini-3-pro"} | more


def content(role, *parts):
    return {"role": role, "parts": list(parts)}


SONNET, FLASH = ("anthropic", "claude-sonnet-4-6"), ("google", "gemini-3-flash")
V4, KIMI, FIVE = ("deepseek", "deepseek-v4-pro"), ("moonshotai", "kimi-k2"), ("openai", "gpt-5.5")
GOOD, UNSIGNED = (reasoning(anthropic={"signature": each}) for each in (SIGNED["signature"], ""))
HELLO, OOPS = {"type": "user", "content": "Is it in?"}, {"type": "error"}
LS = {"functionCall": {"name": "ls", "args": {}}}
LISTED = {"functionResponse": {"id": "ls-1", "name": "ls", "response": {}}}
RAN = gemini(toolCalls=[{"id": "ls-1", "name": "ls", "args": {}, "result": [LISTED]}])
RETURNED = {"type": "user", "content": [LISTED]}
OPENS, CALLS = content("user", {"text": "This is the Gemini CLI."}), content("model", LS)
ENDS = content("model", {"text": "Yes."})

HEALTHY |= {
    "codex: an output with no call, which it leaves out": codex(ASK, THINK, OUT, SAY),
    "codex: cut arguments that were taken": codex(ASK, CALL | {"arguments": '{"a'}, OUT, SAY),
    "codex: an output that was stored late": codex(ASK, THINK, CALL, ASK, SAY, OUT),
    "pi: an answer after a call with no result": pi(
        ASKS, answer(CLAUDE, TOOL | {"id": "c0"}), answer(CLAUDE, TOOL), DONE
    ),
    "pi: a result that an edit leaves out": pi(
        *(ASKS, answer(CLAUDE, text()), DONE),
        {"type": "context_edit", "targetId": "4", "replacement": None},
    ),
    "pi: a call that an edit replaces": pi(
        *(ASKS, answer(GEMINI, TOOL)),
        {"type": "context_edit", "targetId": "3", "replacement": {"content": "Yes."}},
    ),
    "pi: Mistral's thinking": pi(
        ASKS, answer(("mistral-conversations", "mistral-small-latest"), THOUGHT, TOOL), DONE
    ),
    "pi: a model at a reseller": pi(
        ASKS, answer(("openai-completions", "gemini-3-pro"), TOOL, provider="venice"), DONE
    ),
    "opencode: a round": opencode(asked(), step(SONNET, GOOD, text(""), tool())),
    "opencode: reasoning that was cut off": opencode(asked(), step(SONNET, reasoning(), text())),
    "opencode: calls that never ended": opencode(
        asked(), step(V4, tool(status="pending"), tool("c2", "running")), asked()
    ),
    "opencode: an unsigned call": opencode(asked(), step(FLASH, tool())),
    "opencode: reasoning that is not encrypted": opencode(
        asked(), step(FIVE, reasoning(openai={"itemId": "rs_1"}), tool())
    ),
    "opencode: an answer that failed": opencode(
        *(asked(), step(SONNET, UNSIGNED, tool(), error={"name": "UnknownError"})),
        *(asked(), step(SONNET, text())),
    ),
    "opencode: an outage": opencode(
        asked(), step(SONNET, GOOD, tool()), refused(SONNET, "No thinking capacity", 529)
    ),
    "opencode: a switch of model": opencode(
        asked(), step(KIMI, reasoning(), tool("functions.ls:0")), asked(), step(SONNET, text())
    ),
    "opencode: a compaction": opencode(
        *(asked(), step(SONNET, UNSIGNED, tool()), asked({"type": "compaction"})),
        step(SONNET, text(), summary=True, finish="stop", parentID="m2"),
    ),
    "opencode: an undo": opencode(
        *(asked(), step(SONNET, text()), asked(), step(SONNET, UNSIGNED, tool())),
        revert={"messageID": "m2"},
    ),
    "gemini: a result that is stored twice": chat(HELLO, RAN, RETURNED, gemini("Yes.")),
    "gemini: one document": whole(chat(HELLO, RAN, RAN, gemini("Yes."))),
    "gemini: a call that never ended": chat(
        HELLO, gemini(toolCalls=[{"id": "a", "name": "ls"}]), HELLO, gemini("Yes.")
    ),
    "gemini: a message that is written again": chat(HELLO, gemini(), RAN | {"id": "3"}, RETURNED),
    "gemini: a rewind": chat(HELLO, gemini("Yes."), RETURNED, {"$rewindTo": "4"}),
    "gemini: a removal": chat(HELLO, gemini("Yes."), RETURNED, {"$patch": {"removeIds": ["4"]}}),
    "gemini: new messages": chat(RETURNED, {"$set": {"messages": chat(HELLO, gemini("Yes."))[1:]}}),
    "gemini: a checkpoint": {"history": [OPENS, CALLS, content("user", LISTED), ENDS]},
    "gemini: an early checkpoint": [
        *(OPENS, ENDS, content("model", LS, LS), content("user", LISTED), content("user", LISTED))
    ],
    "gemini: a checkpoint before a tool": {"history": [HELLO], "clientHistory": [OPENS, CALLS]},
}


def saved(tmp_path, stored, *, before="", newline="\n", encoding="utf-8"):
    """An agent's lines are saved one to a line, and a document is indented."""
    by_lines = isinstance(stored, list) and "role" not in stored[0]
    written = "\n".join(map(json.dumps, stored)) if by_lines else json.dumps(stored, indent=2)
    path = Path(tmp_path, "session.jsonl" if by_lines else "session.json")
    path.write_bytes(f"{before}{written}\n".replace("\n", newline).encode(encoding))
    return path


def checked(tmp_path, stored, **how):
    return check_file(saved(tmp_path, stored, **how)).result


def on_line(tmp_path, stored, line):
    """Return the value that begins on a line of the saved file."""
    rest = saved(tmp_path, stored).read_text().split("\n", line - 1)[-1]
    return json.JSONDecoder().raw_decode(rest.lstrip())[0]


def messages_of(stored):
    return stored if isinstance(stored, list) else stored.get("messages") or stored["history"]


def deleted(stored, message):
    """Delete a message, and give its parent to its children."""
    messages_of(stored).remove(message)
    for own, parent in (("uuid", "parentUuid"), ("id", "parentId")):
        for each in messages_of(stored):
            if parent in each and each[parent] == message.get(own):
                each[parent] = message[parent]


def objects_in(value):
    for each in value.values() if isinstance(value, dict) else value:
        if isinstance(each, dict | list):
            yield from objects_in(each)
    if isinstance(value, dict):
        yield value


def without(*marks):
    """Return the edit that deletes a message's blocks of some types, or with some keys."""

    def edit(stored, message):
        holder = message.get("message", message)
        key = "parts" if "parts" in holder else "content"
        kept = [b for b in holder.get(key) or () if not {b.get("type"), *b} & {*marks}]
        holder[key] = kept
        if not kept or holder.get("role") == "toolResult":
            deleted(stored, message)

    return edit


def setting(value, *keys):
    def edit(_, message):
        for each in objects_in(message):
            each.update({key: value for key in keys if key in each})

    return edit


def new_id(stored, _):
    for each in objects_in(stored):
        each.update({key: "abcde1234" for key in each if each[key] == FOREIGN})


FOREIGN, CUT = "functions.ls:0", '{"path": "a'
EDITS = {
    "delete the reasoning": without("thinking", "reasoning"),
    "delete the result": without("tool_result", "functionResponse"),
    "delete the call": without("tool_use", "functionCall"),
    "delete the empty text": without("text"),
    "delete the message": deleted,
    "add reasoning": lambda _, line: line["message"]["content"].insert(0, THOUGHT),
    "replace the broken arguments": setting("{}", "arguments", "input", "args"),
    "set the first call's signature": setting(
        "skip_thought_signature_validator", "thoughtSignature"
    ),
    "delete the `id`": lambda _, line: line["payload"].pop("id"),
    "give the call": new_id,
}
PATTERN = "messages.1.content.0.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'"
NOT_OURS = "Invalid 'input[1].id': 'item_7'. Expected an ID that begins with 'msg'."
NO_TEXT = "400 messages: text content blocks must be non-empty"
ALONE = "400 messages.1: The final block in an assistant message cannot be `thinking`."
NO_JSON = "400 Unterminated string starting at: line 1 column 10 (char 9)"
CORRUPT = "[API Error: Corrupted thought signature.]"
SIGNED_THOUGHT = THOUGHT | {"thinkingSignature": SIGNED["signature"]}


def stopped(words):
    return "event_msg", {"type": "error", "message": words}


JAMMED = {
    "claude: a blank signature": (claude(user(), block("a", BLANK), *ROUND[2:]), 1, "reasoning"),
    "claude: the bad signature that the error points at": (
        claude(*ROUND, block("b", SIGNED), use("b", "t2"), result("t2"), error(BAD_SIGNATURE)),
        *(1, "reasoning"),
    ),
    "claude: a result with no call": (claude(user(), says("a"), result("t1")), 2, "result"),
    "claude: a call with no result": (claude(*ROUND, use("a", "t2"), says("b")), 4, "call"),
    "claude: an empty text": (claude(*ROUND[:3], says("a", ""), ROUND[3]), 3, "empty text"),
    "claude: thinking alone": (claude(*ROUND[:2], user(), error(ALONE)), 1, "message"),
    "claude: another provider's id": (
        claude(*ROUND[:2], use("a", FOREIGN), result(FOREIGN), error(f"400 {PATTERN}")),
        *(2, "new id"),
    ),
    "codex: an output with no call, refused": (
        codex(
            ASK, SAY, OUT, stopped("No tool call found for function call output with call_id c1")
        ),
        *(4, "result"),
    ),
    "codex: bad encrypted content": (
        codex(ASK, THINK, CALL, OUT, stopped("encrypted content could not be verified")),
        *(3, "reasoning"),
    ),
    "codex: cut arguments": (
        codex(ASK, THINK, CALL | {"arguments": CUT}, OUT, stopped(NO_JSON)),
        *(4, "arguments"),
    ),
    "codex: cut arguments, refused in words that say nothing": (
        codex(ASK, CALL | {"arguments": CUT}, OUT, stopped("400 Bad Request")),
        *(3, "arguments"),
    ),
    "codex: another provider's item id": (
        codex(ASK, SAY | {"id": "item_7"}, ASK, stopped(NOT_OURS)),
        *(3, "the `id`"),
    ),
    "pi: a bad signature, in a gateway's words": (
        pi(ASKS, answer(CLAUDE, SIGNED_THOUGHT, TOOL), DONE, failed(CLAUDE, "400 stale signature")),
        *(2, "reasoning"),
    ),
    "pi: a call with an empty signature": (
        pi(ASKS, answer(GEMINI, TOOL | {"thoughtSignature": ""}), DONE),
        *(2, "signature"),
    ),
    "pi: no reasoning": (
        pi(ASKS, answer(DEEPSEEK, TOOL), DONE, failed(DEEPSEEK, PASS_BACK)),
        *(2, "add reasoning"),
    ),
    "pi: a result with no call": (pi(ASKS, answer(CLAUDE, text()), DONE), 3, "result"),
    "pi: thinking alone": (
        pi(ASKS, answer(CLAUDE, SIGNED_THOUGHT), ASKS, failed(CLAUDE, ALONE)),
        *(2, "message"),
    ),
    "pi: another provider's id": (
        pi(
            *(ASKS, answer(DEEPSEEK, THOUGHT, TOOL | {"id": FOREIGN})),
            *(DONE | {"toolCallId": FOREIGN}, ASKS, failed(CLAUDE, PATTERN)),
        ),
        *(2, "new id"),
    ),
    "opencode: an empty signature": (opencode(asked(), step(SONNET, UNSIGNED, tool())), 1, "reas"),
    "opencode: a bad signature": (
        opencode(asked(), step(SONNET, GOOD, tool()), refused(SONNET, BAD_SIGNATURE)),
        *(1, "reasoning"),
    ),
    "opencode: cut arguments": (
        opencode(asked(), step(V4, reasoning(), tool(given=CUT)), refused(V4, NO_JSON)),
        *(1, "arguments"),
    ),
    "opencode: thinking alone": (
        opencode(asked(), step(SONNET, GOOD), asked(), refused(SONNET, ALONE)),
        *(1, "message"),
    ),
    "opencode: an empty text": (
        opencode(asked(), step(SONNET, text(""), tool()), refused(SONNET, NO_TEXT)),
        *(1, "empty text"),
    ),
    "opencode: another provider's id": (
        opencode(asked(), step(KIMI, tool(FOREIGN)), asked(), refused(SONNET, PATTERN)),
        *(1, "new id"),
    ),
    "gemini: a result with no call": (chat(HELLO, gemini("Yes."), RETURNED), 3, "result"),
    "gemini: the same in one document": (whole(chat(HELLO, gemini("Yes."), RETURNED)), 2, "result"),
    "gemini: a bad signature": (
        chat(
            HELLO,
            gemini([LS | {"thoughtSignature": "abcd"}]),
            RETURNED,
            OOPS | {"content": CORRUPT},
        ),
        *(2, "signature"),
    ),
    "gemini: cut arguments": (
        chat(
            HELLO,
            gemini(toolCalls=[{"id": "a", "name": "ls", "args": CUT}]),
            OOPS | {"content": NO_JSON},
        ),
        *(2, "arguments"),
    ),
    "gemini: a checkpoint's call with no result": (
        {"history": [OPENS, CALLS, OPENS, ENDS]},
        1,
        "call",
    ),
}


@pytest.mark.parametrize(("stored", "at", "words"), JAMMED.values(), ids=JAMMED)
def test_the_advised_edit_of_the_named_line_frees_a_conversation(tmp_path, stored, at, words):
    stored = json.loads(json.dumps(stored))
    [finding] = checked(tmp_path, stored).findings
    advised, *more = re.split(r"(?<=\.) ", finding.remedy)
    line, message = finding.where[0].line, messages_of(stored)[at]

    assert finding.severity == "error"
    assert on_line(tmp_path, stored, line) == message
    assert words in advised
    assert re.search(rf"on line {line}\b", advised)

    errors = re.findall(r"stored error on line (\d+)", " ".join(more))
    for each in [on_line(tmp_path, stored, int(number)) for number in errors]:
        deleted(stored, each)
    next(edit for name, edit in EDITS.items() if name in advised)(stored, message)
    assert checked(tmp_path, stored).findings == ()


@pytest.mark.parametrize("around", [list, lambda history: {"messages": history, "max_tokens": 9}])
def test_every_turn_of_a_lone_history_counts(tmp_path, around):
    history = [user()["message"]]
    for number in range(213):
        call = use("a", f"t{number}")["message"]["content"]
        history += [
            {"role": "assistant", "content": [BLANK, *call]},
            result(f"t{number}")["message"],
        ]

    found = check_file(saved(tmp_path, around(history)), [load_contract("anthropic")]).result

    assert [each.count for each in found.findings] == [213]


def test_a_bare_history_names_the_line_of_the_message(tmp_path):
    history = [each["message"] for each in (user(), says("a"), result("t1"))]
    [finding] = checked(tmp_path, history).findings

    assert on_line(tmp_path, history, finding.where[0].line) == history[2]
    assert "delete the result" in finding.remedy


def test_a_stored_refusal_that_nothing_explains_is_counted(tmp_path):
    found = checked(tmp_path, claude(*ROUND, error("API Error: 400 Something is wrong")))

    assert found.findings == ()
    assert [each.why for each in found.coverage.blocking] == ["unexplained"]


def test_a_sanitised_export_is_partly_unread(tmp_path):
    found = checked(tmp_path, opencode(asked(), step(SONNET, reasoning(redacted="r"), tool())))

    assert found.findings == ()
    assert "--sanitize" in "".join(each.detail for each in found.coverage.blocking)


NEW = {name: case[0] for name, case in JAMMED.items() if name.startswith(("opencode", "gemini"))}


@pytest.mark.parametrize(
    ("how", "moved"),
    [
        ({"encoding": "utf-8-sig"}, lambda line: line),
        ({"encoding": "utf-16", "newline": "\r\n"}, lambda line: line),
        ({"newline": "\r\n"}, lambda line: line),
        ({"newline": "\n\n", "before": "\n"}, lambda line: 2 * line + 1),
    ],
)
def test_a_file_as_users_save_it_gives_the_same_result(tmp_path, how, moved):
    for stored in NEW.values():
        [clean], [other] = (checked(tmp_path, stored, **each).findings for each in ({}, how))
        assert (other.kind, other.where[0].line) == (clean.kind, moved(clean.where[0].line))


@pytest.mark.parametrize("before", ["Exporting session: ses_1\n", "Exporting session: ses_1"])
@pytest.mark.parametrize("name", ["session.json", "session.txt", "session"])
def test_the_words_before_an_export_are_skipped(tmp_path, before, name):
    stored = NEW["opencode: an empty signature"]
    line = checked(tmp_path, stored).findings[0].where[0].line
    path = saved(tmp_path, stored, before=before).rename(tmp_path / name)

    assert check_file(path).result.findings[0].where[0].line == line + before.count("\n")


@pytest.mark.parametrize("name", NEW)
def test_a_damaged_store_gives_no_crash_and_no_pass(tmp_path, name):
    chance, path = Random(name), saved(tmp_path, NEW[name])
    whole = path.read_text() if path.suffix == ".jsonl" else path.read_text().strip()
    for _ in range(6):
        path.write_text(mutated(whole, chance), "utf-8")
        with suppress(InputError):
            assert check_file(path).result.verdict != "pass"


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
