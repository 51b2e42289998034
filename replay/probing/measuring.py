"""Measuring what a live endpoint emits, refuses, ignores and puts in the prompt."""

import json
from contextlib import ExitStack
from dataclasses import replace

from replay.analysis.endpoint_faults import repeating
from replay.config.project import Project, Target
from replay.dialects import DIALECTS, PROVING, ProbeTrials, read_reply
from replay.errors import InfrastructureError, InputError
from replay.model import Exchange, Reply
from replay.model.survey import Emission, Measurement, Reception, Survey, Trial
from replay.probing.contract import departures, names_read
from replay.redaction.redactor import Redactor
from replay.runner.conversation import JSON_HEADERS, controls
from replay.runner.endpoints import provenance
from replay.runner.endpoints.endpoint import Endpoint, open_endpoint
from replay.runner.endpoints.proof import reasoning_proofs
from replay.runner.keys import output_for
from replay.runner.options import Options, require_versions
from replay.wire import shapes

_ABOUT_THE_ACCOUNT = (401, 402, 403)


def survey_endpoint(project: Project, target: Target, options: Options) -> Survey:
    _check(target, options)
    redactor = output_for(project)
    survey = Survey(target.name, options.version, provenance.declared(target))
    surveyor = None
    try:
        with ExitStack() as stack:
            endpoint = open_endpoint(stack, target, project.root, options)
            facts = endpoint.provenance | provenance.thinking(target.entry.params)
            survey = replace(survey, provenance=redactor.data(facts))
            surveyor = _Surveyor(endpoint, target, options, redactor)
            survey = surveyor.filled(survey)
    except InfrastructureError as error:
        survey = replace(survey, reason=redactor.output(str(error)))
    sent = surveyor.requests if surveyor else 0
    return replace(survey, requests=sent, departures=departures(survey, target.contract))


def _check(target: Target, options: Options) -> None:
    if target.entry.is_chain:
        instead = f": try --entry {target.upstream.name}" if target.upstream else ""
        raise InputError(f"{target.name} is a chain, and probe measures an endpoint{instead}")
    spoken = {name: each.title for name, each in PROVING.items() if each.probing}
    if target.contract.dialect not in spoken:
        raise InputError(f"probe speaks {', '.join(spoken.values())}, and {target.name} does not")
    require_versions([target], options)


class _Surveyor:
    def __init__(
        self, endpoint: Endpoint, target: Target, options: Options, redactor: Redactor
    ) -> None:
        self._endpoint, self._target, self._redactor = endpoint, target, redactor
        self._notify = options.notify
        self._proves = target.entry.proof is not False if options.proof is None else options.proof
        self._dialect = DIALECTS[target.contract.dialect]
        self._prover = replace(endpoint, send=self._send).prover(self._dialect)
        params = shapes.merged(target.contract.params_for(target.model), target.entry.params)
        self._trials = ProbeTrials(self._dialect, target.model, params)
        self.requests = 0

    def filled(self, survey: Survey) -> Survey:
        trials = self._trials
        emissions = tuple(map(self._emission, trials.openings()))
        measurements = [self._measure(trial) for trial in trials.names()]
        crashed = any((each.outcome, each.status) == ("refused", 500) for each in measurements)
        if all(each.error for each in measurements) and not crashed:
            # With nothing accepted to compare with, no refusal can be put down to its trial.
            first = measurements[0]
            raise InfrastructureError(
                f"every tool result was refused: {first.status} {first.error}"
            )
        holders = names_read(measurements, self._target.contract)[:1]
        measurements += map(self._measure, trials.histories(holders))
        # A forced call that is cut off after one token fails to parse, and is refused for that.
        measurements += (self._received(each, self._ask(each)) for each in trials.tool_choices())
        proof = self._prover.method if self._proves else None
        return replace(survey, proof=proof, emissions=emissions, measurements=(*measurements,))

    def _emission(self, trial: Trial) -> Emission:
        exchange = self._ask(trial)
        reply = self._reply(exchange)
        if reply.message:
            self._trials.issued(reply.message)
            issued = {v.field for v in reply.message.state if v.text and v.kind != "reference"}
            return Emission(trial, tuple(sorted(issued)))
        excused = _unjudged(exchange) or not trial.request.stream
        if excused and not self._repeats(exchange):
            raise InfrastructureError(f"the opening request got {exchange.status}: {reply.error}")
        return Emission(trial, (), reply.error)

    def _measure(self, trial: Trial) -> Measurement:
        self._notify(trial.label)
        measurement = self._received(trial, self._prover.measure(trial.body).exchange)
        if measurement.error or not (trial.holders and self._proves):
            return measurement
        turn = next(each for each in trial.request.messages if each.role == "assistant")
        if not (proof := next(reasoning_proofs(self._prover, trial.body, turn, turn), None)):
            return measurement
        reached = proof.reached
        rivals = trial.holders if reached and len(trial.holders) > 1 else ()
        used = tuple(name for name in rivals if self._lengthens(trial, name))
        return replace(measurement, outcome="reached" if reached else "ignored", used=used)

    def _lengthens(self, trial: Trial, name: str) -> bool:
        """Whether a longer text under `name` makes the prompt longer.

        Emptying it would show nothing, since the endpoint may fall back on the other name.
        """
        before = self._prover.measure(trial.body).tokens
        after = self._prover.measure(self._trials.longer_under(name, trial).body).tokens
        return bool(before and after and after > before)

    def _received(self, trial: Trial, exchange: Exchange) -> Measurement:
        reply = self._reply(exchange)
        outcome: Reception = "accepted"
        if reply.error:
            excused = exchange.ok or _unjudged(exchange)
            outcome = "error" if excused and not self._repeats(exchange) else "refused"
        return Measurement(trial, outcome, exchange.status, reply.error, reply.usage.prompt or None)

    def _repeats(self, exchange: Exchange) -> bool:
        """Whether it got a 500, and gets one again while another request is served."""
        if exchange.status != 500:
            return False
        return bool(repeating(controls(exchange, (), self._target, self._send, self._endpoint.url)))

    def _reply(self, exchange: Exchange) -> Reply:
        return read_reply(self._redactor.exchange(exchange), self._dialect)

    def _ask(self, trial: Trial) -> Exchange:
        self._notify(trial.label)
        url = self._dialect.route(self._endpoint.url, self._target.model, trial.request.stream)
        return self._send(Exchange(url, json.dumps(trial.body), request_headers=JSON_HEADERS))

    def _send(self, outgoing: Exchange) -> Exchange:
        exchange = self._endpoint.send(outgoing)
        self.requests += 1
        return exchange


def _unjudged(exchange: Exchange) -> bool:
    """Whether the status says nothing about the request itself."""
    return exchange.transient or exchange.status in _ABOUT_THE_ACCOUNT
