"""A file's requests, listed one by one, and the whole of what `show` prints about it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby
from operator import attrgetter

from rich.text import Text

from replay.analysis import Session
from replay.analysis.tokens import turn_costs
from replay.baselines.outline import Outline
from replay.commands.reading import Reading
from replay.model import JSON, Message
from replay.model.cost import TurnCost
from replay.report import terminal, wording
from replay.report.json import of_result
from replay.report.numbering import Numbering
from replay.report.wording import columns, shown, side_by_side, styled
from replay.tracking.checks.statuses import error_text
from replay.tracking.exchanges import RequestPath
from replay.tracking.trips import ISSUED

_UNSTATED = ("index", "fields", "calls", "answers")
_CONVERSATION = attrgetter("conversation")


@dataclass(frozen=True, slots=True)
class ListedMessage:
    """One message at one hop."""

    hop: str
    message: int | None
    role: str
    fields: tuple[str, ...]
    notes: tuple[str, ...]
    """Its state and its calls, with no conversation text."""
    text: tuple[tuple[str, str], ...] = ()
    """Each text after its name."""


@dataclass(frozen=True, slots=True)
class Tokens:
    prompt: int | None = None
    completion: int | None = None
    reasoning: int | None = None
    reasoning_estimate: int | None = None

    def __str__(self) -> str:
        guess = self.reasoning_estimate
        counts = {"prompt": self.prompt, "completion": self.completion, "reasoning": self.reasoning}
        figures = {name: "?" if count is None else f"{count:,}" for name, count in counts.items()}
        figures |= {"reasoning": f"~{guess:,}"} if guess else {}
        return "tokens: " + ", ".join(f"{figure} {name}" for name, figure in figures.items())


@dataclass(frozen=True, slots=True)
class ListedRequest:
    """One request, with only the messages that are new or changed in its conversation."""

    place: str
    model: str | None
    stream: bool
    messages: tuple[ListedMessage, ...]
    unchanged: int
    status: int | None
    finish: str | None
    error: str | None
    answer: ListedMessage | None
    tokens: Tokens | None = None
    conversation: int = 1

    @property
    def ok(self) -> bool:
        return self.answer is not None and self.error is None

    @property
    def about(self) -> str:
        finish = self.finish and f"finish {self.finish}"
        parts = (self.model, self.stream and "streamed", finish, self.tokens)
        return "; ".join(str(each) for each in parts if each)

    @property
    def rows(self) -> Iterator[tuple[str, ListedMessage]]:
        for held in self.messages:
            yield "" if held.message is None else f"message[{held.message}]", held
        if self.answer:
            yield "answer", self.answer


def kind_of(reading: Reading) -> str:
    if reading.session is None:
        return "baseline" if reading.outline else "no recording"
    return "masked bundle" if reading.session.recording.masked else "recording"


def listing(reading: Reading, *, text: bool = False) -> list[ListedRequest]:
    if reading.session:
        return list(_of_session(reading.session, text))
    return list(_of_outline(reading.outline)) if reading.outline else []


def _of_session(session: Session, text: bool) -> Iterator[ListedRequest]:
    costs, numbering = iter(turn_costs(session)), Numbering(session)
    earlier: dict[tuple[int, str], tuple[Message, ...]] = {}
    for path in session.paths:
        fresh: list[tuple[int, ListedMessage]] = []
        for tap in path.taps:
            hop, messages = tap.exchange.hop, tap.request.messages
            key = numbering.conversation[path], hop
            before, earlier[key] = earlier.get(key, ()), messages
            new = [(at, each) for at, each in enumerate(messages) if before[at : at + 1] != (each,)]
            fresh += [(at - len(messages), _held(hop, each, text)) for at, each in new]
        # From the end, so that a message stays beside itself when a gateway puts one in front.
        rows = tuple(held for _, held in sorted(fresh, key=lambda each: each[0]))
        counted = path.arrived and path.last.exchange.ok
        yield _listed(path, numbering, rows, next(costs) if counted else None, text)


def _listed(
    path: RequestPath,
    numbering: Numbering,
    rows: tuple[ListedMessage, ...],
    cost: TurnCost | None,
    text: bool,
) -> ListedRequest:
    tap, last = path.failed or path.last, path.last
    tokens = None
    if cost:
        usage = cost.usage
        tokens = Tokens(usage.prompt, usage.completion, usage.reasoning, cost.reasoning_estimate)
    return ListedRequest(
        f"{numbering.place(path)}{' broken' if path.broken else ''}",
        last.request.model or last.reply.model,
        last.request.stream,
        rows,
        len(last.request.messages) - sum(each.hop == last.exchange.hop for each in rows),
        tap.exchange.status or None,
        tap.reply.finish,
        tap.reply.error if text else error_text(tap),
        _held(ISSUED, tap.reply.message, text) if tap.reply.message else None,
        None if tokens == Tokens() else tokens,
        numbering.conversation[path],
    )


def _held(hop: str, message: Message, text: bool) -> ListedMessage:
    def size(value: str | None) -> str:
        return {None: "null", "": "empty"}.get(value, f"of {len(value or ''):,} characters")

    notes = (
        *(f"{value.kind} {size(value.text)}" for value in message.state),
        *(f"calls {call.name} {call.id}".strip() for call in message.calls),
        *(f"answers {each}" for each in message.answers if each),
    )
    texts = (
        *((value.field, value.text) for value in message.state),
        *_contents(message),
        *((call.name, call.arguments) for call in message.calls),
    )
    said = tuple((name, each) for name, each in texts if each and text)
    index = None if hop == ISSUED else message.index
    return ListedMessage(hop, index, message.role, message.fields, notes, said)


def _contents(message: Message) -> Iterator[tuple[str, str | None]]:
    """Yield the message's text. If it holds a tool result and more, each result stands apart."""
    rest = message.text or ""
    if message.results != (rest,):
        for number, result in enumerate(message.results, 1):
            yield f"result {number}", result
            rest = rest.replace(result, "", 1)
    yield "content", rest


def _of_outline(outline: Outline) -> Iterator[ListedRequest]:
    for place, request in outline["requests"].items():
        answer = request["answer"]
        sent: JSON = next(reversed(request["parameters"].values()), {})
        rows = tuple(
            _stored(hop, name, row)
            for name, hops in request["messages"].items()
            for hop, row in hops.items()
        )
        model, finish, error = (
            None if each is None else shown(each)
            for each in (sent.get("model"), answer.get("finish"), answer.get("error"))
        )
        issued = _stored(ISSUED, "assistant", answer[ISSUED]) if answer.get(ISSUED) else None
        status = answer["status"] or None
        yield ListedRequest(
            place, model, bool(sent.get("stream")), rows, 0, status, finish, error, issued
        )


def _stored(hop: str, name: str, row: JSON) -> ListedMessage:
    """Return a row of a baseline. It may have been edited, so only its index has a sure type."""
    fields = row.get("fields", [])
    states = (f"{key} {shown(each)}" for key, each in row.items() if key not in _UNSTATED)
    ids = (f"{key} {shown(row[key])}" for key in ("calls", "answers") if row.get(key))
    names = tuple(map(shown, fields if isinstance(fields, list) else [fields]))
    index = None if hop == ISSUED else row["index"]
    return ListedMessage(hop, index, name.partition(" ")[0], names, (*states, *ids))


def as_json(readings: Sequence[Reading], *, text: bool = False) -> str:
    results = [_of_reading(each, text) for each in readings]
    return json.dumps({"version": 1, "results": results}, indent=2)


def _of_reading(reading: Reading, text: bool) -> JSON:
    requests = [asdict(each) for each in listing(reading, text=text)]
    result = of_result(reading.result) | {"file_kind": kind_of(reading), "requests": requests}
    if reading.outline:
        result["baseline_findings"] = reading.outline["findings"]
    return result


def as_shown(reading: Reading) -> Reading:
    """Return the reading with each request numbered as the listing has it."""
    if reading.session is None:
        return reading
    return reading._replace(result=Numbering(reading.session).applied(reading.result))


def show_report(reading: Reading, *, text: bool = False) -> Iterator[Text]:
    result = as_shown(reading).result
    yield side_by_side(styled(wording.label(result), "bold"), styled(kind_of(reading), "dim"))
    facts = {"scenario": result.scenario, "entry": result.entry} | result.provenance
    facts |= {"prompt proof": result.proof}
    stated = ((name, wording.shown(fact)) for name, fact in facts.items() if fact not in ("", None))
    yield from columns([[styled(name, "dim"), styled(fact)] for name, fact in stated], "  ")
    requests = sorted(listing(reading, text=text), key=_CONVERSATION)
    for number, own in groupby(requests, _CONVERSATION):
        if requests[-1].conversation > 1:
            yield from (Text(), styled(f"conversation #{number}", "bold underline"))
        for request in own:
            yield from (Text(), *_request(request))
    yield from (Text(), terminal.verdict_cell(result))
    for finding in result.findings:
        yield from terminal.finding_lines(finding, text)
    stored = reading.outline["findings"] if reading.outline else ()
    yield from (styled(f"  {line}") for line in (*stored, *(result.reason or "").splitlines()))
    yield from terminal.coverage_lines([result], "  ")


def _request(request: ListedRequest) -> Iterator[Text]:
    status = styled(str(request.status or "no answer"), "green" if request.ok else "bold red")
    yield side_by_side(
        styled(f"request {request.place}", "bold"), status, styled(request.about, "dim")
    )
    if request.unchanged:
        yield styled(f"  {request.unchanged} unchanged", "dim")
    rows = list(request.rows)
    cells = [
        [
            styled(name, "dim"),
            styled(held.hop, "bold"),
            styled(held.role),
            styled(", ".join(held.fields)),
            styled("; ".join(held.notes), "cyan"),
        ]
        for name, held in rows
    ]
    for line, (_, held) in zip(columns(cells, "  "), rows, strict=True):
        yield line
        for name, said in held.text:
            yield styled(f"      {name}: ", "dim") + styled(json.dumps(said, ensure_ascii=False))
    if request.error:
        yield styled(f"  {request.error}", "red")
