"""Files in which every string that a user can supply is marked, and a reader for pages."""

from html.parser import HTMLParser

import yaml

from tests.support.traffic import REASONING, URL, bodies, cassette, dumps, interaction, lines

NAMES = ("scenario", "entry", "hop", "model", "field", "error", "fact", "key", "finish", "tool")
TEXTS = ("reasoning", "question", "answer", "result")


def marked_cassette(mark):
    """A loss at a probe and then a 400. `mark` makes the string for each of NAMES and TEXTS."""
    function = {"name": mark("tool"), "arguments": "{}"}
    calls = [{"id": "call_00_Xk3vT9qLm2Zr8Wd5Hn7B", "type": "function", "function": function}]
    bare = {"role": "assistant", "content": mark("answer"), "tool_calls": calls, mark("field"): 1}
    turn = bare | {"reasoning_content": mark("reasoning")}
    user = {"role": "user", "content": mark("question")}
    result = {"role": "tool", "tool_call_id": calls[0]["id"], "content": mark("result")}
    ask = {"model": mark("model"), "messages": [user]}
    answer = {"choices": [{"message": turn, "finish_reason": mark("finish")}]}
    refusal = {"error": {"message": mark("error")}}
    interactions = [
        interaction(ask, answer),
        interaction(ask | {"messages": [user, bare, result]}, refusal, URL, 400),
    ]
    for moment, each in enumerate(interactions):
        each["response"]["hopreplay"] = {"started": 2.0 * moment, "ended": 2.0 * moment + 0.5}
    played = {"version": 1, "steps": [{"user": "Hi"}, {"assistant": {"content": "Hello"}}]}
    ours = {
        "version": 1,
        "source": "live",
        "direct": False,
        "entry": mark("entry"),
        "provenance": {"endpoint": mark("fact"), mark("key"): 1, "model": mark("model")},
        "hops": [{"name": mark("hop"), "tap": False}, {"name": "outbound", "tap": True}],
        "probes": [{"hop": mark("hop"), "messages": dumps([bare]), "at": 1.0}],
        "scenario": {"name": mark("scenario"), "stream": False, "file": dumps(played)},
    }
    return {"interactions": interactions, "metadata": {"hopreplay": ours}}


def counted(*usages):
    """One conversation for each usage, in which the first answer has it."""
    pairs = [bodies(call=f"call_{at:020}")[0] for at in range(len(usages))]
    for (_, answer), usage in zip(pairs, usages, strict=True):
        answer["usage"] = usage
        if "prompt_tokens" not in usage:
            del answer["choices"][0]["message"]["reasoning_content"]
    return yaml.safe_dump(cassette(pairs))


def timed_log(early, late):
    """A loop each minute for 30 minutes, for each of two models.

    `early` loses its reasoning in the first 3, and `late` has it cut short from minute 20 on.
    """
    records = []
    for minute in range(30):
        returned = {
            early: "" if minute < 3 else REASONING,
            late: REASONING[:-4] if minute >= 20 else REASONING,
        }
        for number, (model, reasoning) in enumerate(returned.items()):
            for at, (sent, answer) in enumerate(bodies(reasoning, f"call_{number}{minute:020}")):
                time = 1796126400 + 60 * minute + 2 * number + at
                request = sent | {"model": model}
                records.append({"url": URL, "ts": time, "request": request, "response": answer})
    return lines(records)


STRAYS, OUTAGE = range(20, 500, 37), range(589, 700)
REFUSAL = {"error": {"message": "The reasoning_content must be passed back to the API."}}


def day_log(lost=(*STRAYS, *OUTAGE), refused=OUTAGE, loops=range(700)):
    """A loop of two lines every two minutes, from midnight. The rest name loops by number."""
    records = []
    for loop in loops:
        pairs = bodies(None if loop in lost else REASONING, f"call_{loop:020}")
        for at, (sent, answer) in enumerate(pairs):
            end = {"status": 400, "response": REFUSAL} if at and loop in refused else {}
            time = 1796083200 + 120 * loop + at
            records.append({"url": URL, "ts": time, "request": sent, "response": answer} | end)
    return lines(records)


def interleaved_log():
    """Two conversations at once, and then a third, whose second request fails."""
    a, b, c = (bodies(REASONING, f"call_{name * 20}") for name in "abc")
    pairs = a[0], b[0], a[1], b[1], *c
    records = [{"url": URL, "request": sent, "response": answer} for sent, answer in pairs]
    records[-1] |= {"status": 500, "response": "down"}
    return lines({"ts": 1796083200 + at} | each for at, each in enumerate(records))


def log_with_a_system_prompt():
    """Its one turn comes back cut short, as `message[2]`."""
    system = {"role": "system", "content": "Be brief."}
    return lines(
        {"url": URL, "request": sent | {"messages": [system, *sent["messages"]]}, "response": got}
        for sent, got in bodies()
    )


class Page(HTMLParser):
    """Its text, and each tag with its attributes."""

    def __init__(self, path):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data if self.lasttag != "style" else ""

    def values(self, name, tag=None):
        return [each[name] for found, each in self.tags if name in each and tag in (None, found)]
