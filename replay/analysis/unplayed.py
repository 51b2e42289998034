"""What a scenario's run left unplayed. Each is a reason why a run without findings is no pass."""

import re
from collections.abc import Iterable, Iterator

from replay.analysis.session import Session
from replay.contracts.contract import UNKNOWN
from replay.dialects import (
    ALL_KEYS,
    FINAL_ANSWER_TOOLS,
    allows_calls,
    client_tools,
    demands_of,
    forced_tool,
    offered_tool_names,
    reasoning_in_tags,
    without_tags,
)
from replay.model import Place, Scenario, Tool
from replay.tracking.exchanges import RequestPath
from replay.tracking.turns import IssuedTurn

RECORDED = "recorded"
"""The name of the scenario that plays somebody's recording, and the start of its tools' names."""
UNOFFERED = "the scenario called a tool that the app does not offer"
_NO_TOOLS = "no request offered the model any tools, so it had nothing to call"
IN_PROMPT = (
    "the app seems to describe its tools in the prompt: no request offered any through the API.\n"
    "The scripted model can't answer in the app's own format. Turn on the app's native tool "
    "calling, or capture a real model's answers with `hopreplay record`."
)
_ABOUT_TOOLS = (r"\b(tools?|functions?|actions?)\b", r"\b(args?|arguments?|parameters?|inputs?)\b")
"""A prompt that describes tools has a word of each kind."""


def unplayed(session: Session, scenario: Scenario) -> Iterator[str]:
    if not any(path.arrived and path.place for path in session.paths):
        yield _why_no_call(session)
    yield from _endless(session, scenario)
    yield from (
        _improvised(session, scenario) if scenario.improvises else _written(session, scenario)
    )
    last_tries = {path.place: path for path in session.paths if path.place and not path.broken}
    for path in filter(_cut_before_a_word, last_tries.values()):
        yield (
            f"the answer to request {path.place} was cut short by max_tokens before it said "
            "anything: raise that limit, or make the model think less"
        )
    for turn in _abandoned(session, scenario):
        call = turn.message.calls[0].name
        yield f"a conversation never sent the result of its call to {call}, in answer {turn.place}"
    for restart in session.recording.restarts:
        later = (path for path in session.paths if path.place and path.moment > restart)
        if not any(turn.origin.moment < restart for path in later for turn in path.last.returned):
            yield "the resumed app sent back no earlier turn, so it continued no conversation"


def _why_no_call(session: Session) -> str:
    demands = (demands_of(path.last.request) for path in session.paths)
    if any(each.tools and each.allowed == frozenset() for each in demands):
        return "every request that offered tools had `tool_choice: none`, so the model called none"
    return tools_in_prompt(session) or _NO_TOOLS


def tools_in_prompt(session: Session) -> str | None:
    """Return the reason if the app wants calls as text, which the scripted model can't write."""
    taps = [tap for path in session.paths for tap in path.taps]
    if session.recording.source != "scripted" or any(tap.request.offers_tools for tap in taps):
        return None
    for request in (tap.request for tap in taps if tap.reply.message):
        prompt = " ".join([request.system, *(each.text or "" for each in request.messages)])
        if all(re.search(words, prompt, re.IGNORECASE) for words in _ABOUT_TOOLS):
            return IN_PROMPT
    return None


def _endless(session: Session, scenario: Scenario) -> Iterator[str]:
    """Yield the reason if a live model was still calling after the rounds that were written."""
    if session.recording.is_scripted or scenario.improvises:
        return
    for last in {turn.place.turn: turn for turn in session.turns}.values():
        if _needs_result(last) and last.place not in scenario.by_place and last.place.round > 2:
            said = (
                f"the model repeated itself: it was still calling {last.message.calls[0].name} "
                f"after {last.place.round} rounds of user turn {last.place.turn}"
            )
            forced = demands_of(session.origin[last].last.request).must_call
            yield f"{said}, as tool_choice demands" if forced else said


def unoffered(session: Session) -> str | None:
    """Return the reason if the script called a tool that the app lacks, and the app stopped."""
    last = next((each for each in reversed(session.paths) if each.place), None)
    if not (session.scenario and session.recording.source == "scripted" and last and last.issued):
        return None
    offered = [name for tap in last.taps for name in offered_tool_names(tap.request)]
    called = next((call.name for call in last.issued.message.calls if call.name not in offered), "")
    if not called:
        return None
    cure = "Write a scenario with the app's own tools."
    if session.scenario.name == RECORDED and called.startswith(f"{RECORDED}_"):
        cure = (
            "A recording's tools are renamed, so that it can't run real ones: the app must answer "
            "an unknown tool with any text. A recording of your own can go through "
            "`hopreplay scenario`, which keeps the names."
        )
    return f"{UNOFFERED}: {called}, where the app has {_listed(offered, 6) or 'none'}.\n{cure}"


def _written(session: Session, scenario: Scenario) -> Iterator[str]:
    # A real model may need fewer rounds than the scenario writes. One round trip is the least.
    scripted = session.recording.is_scripted
    asking = (path for path in session.paths if not path.last.request.compacts)
    reached = {path.place: path for path in asking if path.arrived and path.place}
    for step in scenario.steps:
        path = reached.get(step.place)
        if path is None:
            if scripted or step.place.round <= 2 or step.expect.breaks:
                yield unoffered(session) or _stopped(session, step.place)
        elif step.results and not path.last.returned:
            yield f"request {step.place} holds nothing that the model issued"
    wanted = any(step.answer and step.answer.reasoning for step in scenario.steps)
    values = [value.text for turn in session.turns for value in turn.message.state]
    if wanted and "" in values and not any(values) and not scripted:
        yield "the model's reasoning was empty throughout, so there was nothing to follow"


def _improvised(session: Session, scenario: Scenario) -> Iterator[str]:
    requests = [path.last.request for path in session.paths]
    tools = [tool for request in requests for tool in client_tools(request)]
    offered = [tool.name for tool in tools]
    calling = [turn for turn in session.turns if _needs_result(turn)]
    missing = [call.name for call in scenario.wanted_calls if call.name not in offered]
    named = session.recording.provenance.get("contract", UNKNOWN)
    applied = [path.contract for path in session.paths if path.place]
    if named != UNKNOWN and applied and all(each.name == UNKNOWN for each in applied):
        yield (
            f"the contract {named} is for another API than the app called ({applied[0].dialect}), "
            "so none of its rules was tried. Make the app use that provider, or name another"
        )
    elif missing and offered:
        yield f"the app offered no tool named {missing[0]}. Its tools are {_listed(offered, 40)}"
    elif not calling:
        yield (
            _none_reads(tools)
            if tools and any(map(allows_calls, requests))
            else _why_no_call(session)
        )
    elif not any(map(_has_state, calling)):
        model, contract = calling[0].origin.issuer.model, calling[0].origin.issuer.contract
        cause = "thinking is off" if contract.emits else "it lists none"
        yield (
            f"{model} issued no state to lose under the contract {contract.name}: {cause}. "
            "Turn thinking on, or name a reasoning model's contract with --contract"
        )


def _none_reads(tools: Iterable[Tool]) -> str:
    return (
        "none of the app's tools says that it only reads, so the model called none.\n"
        f"Its tools, with the arguments that they require: {_listed(map(_signature, tools), 40)}\n"
        "Choose a call that is harmless, since the app will run it, and name it with --tool NAME "
        """or --tool 'NAME={"ARGUMENT": "VALUE"}'."""
    )


def _signature(tool: Tool) -> str:
    required = tool.parameters.get("required")
    return f"{tool.name}({', '.join(map(str, required if isinstance(required, list) else ()))})"


def _abandoned(session: Session, scenario: Scenario) -> Iterator[IssuedTurn]:
    """Yield the calls that were never answered, unless the same request was made again.

    An app may limit its rounds, so only a written script expects more than the first back. An app
    that forces a call to its only tool may just want the arguments, as a structured answer. Such a
    call, or one to a tool that was not offered, is not due if another call has come back.
    """
    every_round = session.recording.source == "scripted" and not scenario.improvises
    answered = {turn.context.history: turn.number for turn in session.turns if turn.returned}
    calling = list(filter(_needs_result, session.turns))
    tested = any(turn.returned and _has_state(turn) for turn in calling)
    for turn in calling:
        following = Place(turn.place.turn, turn.place.round + 1)
        due = following in scenario.by_place and (every_round or turn.place.round == 1)
        first_choice = session.origin[turn].issued is turn
        retried = answered.get(turn.context.history, 0) > turn.number
        request = session.origin[turn].last.request
        offered = list(offered_tool_names(request))
        aside = [forced_tool(request)] == offered or turn.message.calls[0].name not in offered
        if due and first_choice and not (turn.returned or retried or (aside and tested)):
            yield turn


def _cut_before_a_word(path: RequestPath) -> bool:
    reply = path.last.reply
    said = (reply.message and reply.message.text) or ""
    if "content" in path.contract.emits:
        said = without_tags(said).partition("<think>")[0]
    return reply.finish in ALL_KEYS.at_token_limit and not said.strip()


def _has_state(turn: IssuedTurn) -> bool:
    return bool(turn.message.state or reasoning_in_tags(turn.message.text))


def _needs_result(turn: IssuedTurn) -> bool:
    return any(call.name not in FINAL_ANSWER_TOOLS for call in turn.message.calls)


def _stopped(session: Session, place: Place) -> str:
    answered = bool(session.turns) and not session.turns[-1].message.calls
    if answered and place.round > 1:
        return f"the model answered without calling a tool, so request {place} was never sent"
    said = f"the scenario was not played to its end: request {place} never reached the model"
    if answered and not session.recording.direct:
        return f"{said}.\nThe app has to send every user turn in `turns` of its input."
    return said


def _listed(names: Iterable[str], most: int) -> str:
    distinct = list(dict.fromkeys(names))
    named = ", ".join(distinct[:most])
    return f"{named} and {len(distinct) - most} more" if len(distinct) > most else named
