"""A made-up dialect that shares no key with a real one. `test_ninth.py` adds it to a copy."""

from replay.dialects import parts, scripted
from replay.dialects.dialect import Dialect, Harmless, Layout, Shortening
from replay.model import Message, Reply, Request, Value
from replay.wire import sse, urls


def read_line(raw, index):
    role = {"bot": "assistant", "person": "user", "gadget": "tool"}[raw["who"]]
    state = (Value("musing", raw["musing"]),) if "musing" in raw else ()
    calls = tuple(parts.call(e["ticket"], e["name"], e["given"]) for e in raw.get("errands", ()))
    answers = parts.ids(raw.get("ticket"))
    results = (raw["says"],) if answers else ()
    return Message(index, role, tuple(raw), raw.get("says"), state, calls, answers, raw, results)


def read_request(path, body):
    lines = tuple(read_line(raw, index) for index, raw in enumerate(body["talk"]))
    parameters = parts.without(body, "talk")
    return Request("ninth", body["model"], False, lines, bool(body.get("gadgets")), parameters)


def write_reply(answer, request, names):
    errands = [{"ticket": c.id, "name": c.name, "given": c.arguments} for c in answer.calls]
    line = {"who": "bot", "says": answer.content, "errands": errands}
    if names and answer.reasoning:
        line["musing"] = answer.reasoning
    return {"id": scripted.reply_id(), "line": line}


def write_tools(scenario):
    return [{"name": tool.name, "takes": tool.parameters} for tool in scenario.tools]


def write_request(scenario, model, history):
    return {"model": model, "talk": history, "gadgets": write_tools(scenario)}


DIALECT = Dialect(
    name="ninth",
    history="talk",
    fields=("musing",),
    usual_contract="ninth",
    url_variables={"NINTH_URL": ""},
    key_variable="NINTH_KEY",
    layout=Layout(
        settings=(),
        token_limit=("budget",),
        tools=("gadgets",),
        schema=("takes",),
        how_to_answer=("budget",),
        model_roles=("bot",),
        said=("says",),
        holds_blocks=(),
        call_ids=("ticket",),
        inert_keys=("who says musing errands ticket given",),
        answer=("line",),
        turn=("line",),
        finished=("done",),
        at_token_limit=(),
        end_marks=('"line"',),
        words=("talk line who says musing errands ticket given gadgets takes ninth",),
        keywords=("who=(bot|person|gadget)",),
    ),
    harmless=Harmless(lambda turn: turn, arguments=("given",)),
    shortening=Shortening(),
    serves=lambda path: path.endswith("/talk"),
    recognises=lambda body: "talk" in body,
    read_request=read_request,
    read_reply=lambda body: Reply(read_line(body["line"], None), finish="done", body=body),
    merge=lambda events: events[-1],
    restore=lambda items, loss: [items[0] | {"musing": loss.issued.raw["musing"]}],
    route=lambda base, model, stream: urls.join(base, "/talk"),
    headers=lambda key: {},
    write_request=write_request,
    write_tools=write_tools,
    write_user=lambda text: [{"who": "person", "says": text}],
    write_results=lambda pairs: [{"who": "gadget", "ticket": c.id, "says": t} for c, t in pairs],
    write_choice=lambda mode, tool: {} if mode == "auto" else None,
    write_format=lambda described: None,
    echo=lambda body, name: [body["line"] if name else parts.without(body["line"], "musing")],
    write_reply=write_reply,
    split=lambda body, request: [sse.event(body)],
)
