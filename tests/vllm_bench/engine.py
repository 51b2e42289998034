"""The `vllm` command, with a script where its engine core would schedule and run a model.

Token ids go in and token ids come out. Validation, the chat template, detokenizing, both parsers
and the stream are vLLM's own, and they are what a cassette recorded here is evidence of.
"""

# vLLM and its tokenizers live only in a release's own environment.
# mypy: disable-error-code="import-not-found"

import asyncio
import os
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import script
import vllm.platforms
from tokenizers import Tokenizer
from vllm.platforms.cpu import CpuPlatform

# Few enough that deltas still end inside multi-byte characters.
TOKENS_PER_DELTA = 4
# vLLM joins the deltas that pile up, which would make each recording differ.
SECONDS_PER_DELTA = 0.01


class ScriptedEngine:
    """Stands in for vLLM's EngineCoreClient, as far as serving text goes."""

    engine_ranks_managed = (0,)

    def __init__(self, vllm_config: Any, *_: object, **__: object) -> None:
        self.resources = SimpleNamespace(engine_dead=False, stop_requested=False)
        self.engine_status = {"status": "healthy"}
        self._folders = [Path(name) for name in os.environ["BENCH_SCENARIOS"].split(os.pathsep)]
        self._tokenizer = Tokenizer.from_file(f"{vllm_config.model_config.model}/tokenizer.json")
        self._markers = self._tokenizer.get_added_tokens_decoder()
        self._pending: dict[str, Iterator[Any]] = {}

    async def add_request_async(self, request: Any) -> None:
        prompt = self._tokenizer.decode(request.prompt_token_ids, skip_special_tokens=False)
        # Read for each request, so that a scenario can be edited without a slow restart.
        text = script.completion(script.load(self._folders), prompt)
        tokens = self._tokenizer.encode(f"{text}<|im_end|>", add_special_tokens=False).ids
        self._pending[request.request_id] = self._outputs(request, tokens)

    async def get_output_async(self) -> Any:
        """One step of the engine: the next delta of every running request."""
        from vllm.v1.engine import EngineCoreOutputs

        await asyncio.sleep(SECONDS_PER_DELTA)
        while not self._pending:
            await asyncio.sleep(SECONDS_PER_DELTA)
        outputs = [next(remaining) for remaining in self._pending.values()]
        await self.abort_requests_async([out.request_id for out in outputs if out.finished])
        return EngineCoreOutputs(outputs=outputs)

    async def abort_requests_async(self, request_ids: list[str]) -> None:
        for request_id in request_ids:
            self._pending.pop(request_id, None)

    async def get_supported_tasks_async(self) -> tuple[str, ...]:
        return ("generate",)

    async def reset_mm_cache_async(self) -> None: ...

    def shutdown(self, timeout: float | None = None) -> None: ...

    def _outputs(self, request: Any, tokens: list[int]) -> Iterator[Any]:
        from vllm.v1.engine import EngineCoreOutput, FinishReason

        allowed = tokens[: request.sampling_params.max_tokens]
        reason = FinishReason.STOP if allowed == tokens else FinishReason.LENGTH
        *deltas, last = self._deltas(allowed)
        for delta in deltas:
            yield EngineCoreOutput(request.request_id, delta)
        yield EngineCoreOutput(request.request_id, last, finish_reason=reason)

    def _deltas(self, tokens: list[int]) -> Iterator[list[int]]:
        # A real engine sends one token a step. The parsers rely on that around their markers,
        # and older ones also within a call, so only prose is packed.
        in_calls = False
        for is_marker, group in groupby(tokens, self._markers.__contains__):
            run = list(group)
            in_calls |= self._tokenizer.token_to_id("<tool_call>") in run
            size = 1 if is_marker or in_calls else TOKENS_PER_DELTA
            yield from (run[start : start + size] for start in range(0, len(run), size))


def main() -> None:
    # The official wheel is built for CUDA, and the platform must be settled before the rest of
    # vLLM is imported. Its tuning step is skipped, as it wants kernels that are not installed.
    CpuPlatform.check_and_update_config = classmethod(lambda *_: None)
    vllm.platforms.current_platform = CpuPlatform()

    from vllm.entrypoints.cli import main as cli
    from vllm.v1.engine.core_client import EngineCoreClient

    EngineCoreClient.make_async_mp_client = ScriptedEngine
    cli.main()


if __name__ == "__main__":
    main()
