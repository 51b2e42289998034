"""Replaces the engine of the server that this Python starts. Everything around it stays its own.

Python imports this file at start-up, since hopreplay puts its folder on PYTHONPATH. It runs in the
server's environment, where hopreplay is not installed, and patches each module as it is imported.

The engine knows only token ids. `POST /_hopreplay` with `{"ids": [...], "chunk": 2}` sets what the
next requests generate. `GET /_hopreplay` gives the last request's `prompt` and `stops`, or null.
"""

# mypy: disable-error-code="import-not-found"

import asyncio
import gc
import json
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import module_from_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

SCRIPT = SimpleNamespace(ids=[], chunk=0, last=None)


def refuse(reason: str) -> NoReturn:
    print(f"hopreplay can't script this server: {reason}", file=sys.stderr, flush=True)
    os._exit(1)


def generate(prompt: list[int], eos: int, stops: set[int], limit: int) -> list[list[int]]:
    """Return the script's deltas, which end at a stop token or at the limit, as a scheduler's do.

    The first token comes alone, as from a real engine. A chunk of 0 is everything at once.
    """
    SCRIPT.last = {"prompt": prompt, "stops": sorted(stops)}
    ids, size = [*SCRIPT.ids, eos], SCRIPT.chunk
    ids = ids[: min(limit, next(at for at, token in enumerate(ids, 1) if token in stops))]
    return [ids[:1], *(ids[at : at + size] for at in range(1, len(ids), size))] if size else [ids]


class Control:
    """ASGI middleware that serves the route by which hopreplay scripts the engine."""

    def __init__(self, app: Any) -> None:
        self._app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        from starlette.requests import Request
        from starlette.responses import JSONResponse

        if not scope.get("path", "").endswith("/_hopreplay"):
            await self._app(scope, receive, send)
            return
        if body := await Request(scope, receive).body():
            vars(SCRIPT).update(json.loads(body), last=None)
        await JSONResponse(SCRIPT.last)(scope, receive, send)


class ScriptedCore:
    """Stands in for vLLM's `EngineCoreClient`, as far as serving text goes."""

    engine_ranks_managed = (0,)
    collector: Any = None
    """Where vLLM put the last delta, for the request's handler to take."""

    def __init__(self, *_: object, **__: object) -> None:
        self.resources = SimpleNamespace(engine_dead=False, stop_requested=False)
        self.engine_status = {"status": "healthy"}
        self._outputs: asyncio.Queue[Any] = asyncio.Queue()
        self._aborted: set[str] = set()

    async def add_request_async(self, request: Any) -> None:
        from vllm.v1.engine import EngineCoreOutput, FinishReason

        params = request.sampling_params
        eos = getattr(params, "eos_token_id", None)
        if eos is None:  # older releases keep it on the request
            eos = request.eos_token_id
        stops = {eos, *(params.stop_token_ids or ())}
        deltas = generate([*map(int, request.prompt_token_ids)], eos, stops, params.max_tokens)
        outputs = [EngineCoreOutput(request.request_id, delta) for delta in deltas]
        last = deltas[-1][-1]
        outputs[-1].finish_reason = FinishReason.STOP if last in stops else FinishReason.LENGTH
        outputs[-1].stop_reason = last if last in stops - {eos} else None
        for output in outputs:
            self._outputs.put_nowait(output)

    async def get_output_async(self) -> Any:
        from vllm.v1.engine import EngineCoreOutputs

        output = await self._outputs.get()
        # vLLM joins the deltas that pile up, so the last one must have been taken.
        waiting = self.collector
        while waiting and waiting.output is not None and waiting.request_id == output.request_id:
            if output.request_id in self._aborted:
                break
            await asyncio.sleep(0)
        return EngineCoreOutputs(outputs=[output])

    async def abort_requests_async(self, request_ids: list[str]) -> None:
        self._aborted.update(request_ids)

    async def get_supported_tasks_async(self) -> tuple[str, ...]:
        return ("generate",)

    async def reset_mm_cache_async(self) -> None: ...

    def shutdown(self, timeout: float | None = None) -> None: ...


def replace(owner: Any, name: str, new: object) -> Any:
    """Set an attribute that must be there already, and return what it was."""
    old = getattr(owner, name)
    setattr(owner, name, new)
    return old


def use_the_cpu(platforms: Any) -> None:
    """The wheel is built for CUDA. The CPU platform's tuning wants kernels that it lacks."""
    from vllm.platforms.cpu import CpuPlatform

    replace(CpuPlatform, "check_and_update_config", classmethod(lambda *_: None))
    platforms.current_platform = CpuPlatform()


def script_the_core(module: Any) -> None:
    replace(module.EngineCoreClient, "make_async_mp_client", ScriptedCore)


def forbid_real_engines(module: Any) -> None:
    def start(*_: object, **__: object) -> None:
        refuse("it starts an engine in another process, which would need the weights")

    replace(module.CoreEngineProcManager, "__init__", start)


def inspect_models_here(module: Any) -> None:
    """vLLM imports itself again in a subprocess to keep CUDA out, and here there is no CUDA."""
    module._run_in_subprocess = lambda inspect: inspect()


def watch_deltas(module: Any) -> None:
    def watched(self: Any, output: Any) -> None:
        ScriptedCore.collector = self
        put(self, output)

    put = replace(module.RequestOutputCollector, "put", watched)


def serve_hopreplay(module: Any) -> None:
    """Change the parsed arguments, since a wrapper script or a --config file may hold any flag."""

    def parsed(*args: Any, **kwargs: Any) -> Any:
        options = parse(*args, **kwargs)
        if not hasattr(options, "tool_call_parser"):
            return options
        if os.environ.get("VLLM_USE_RUST_FRONTEND", "0").strip() != "0":
            refuse("VLLM_USE_RUST_FRONTEND chooses the Rust frontend, which has its own parsers")
        for flag in ("grpc", "headless"):
            if getattr(options, flag, False):
                refuse(f"--{flag} serves no HTTP routes")
        host, _, port = os.environ["HOPREPLAY_ENGINE"].rpartition(":")
        vars(options).update(host=host, port=int(port), uds=None, api_server_count=1)
        vars(options).update(api_key=None, ssl_keyfile=None, ssl_certfile=None)
        os.environ.pop("VLLM_API_KEY", None)
        options.middleware = [*options.middleware, f"{__name__}.{Control.__name__}"]
        return options

    parse = replace(module.FlexibleArgumentParser, "parse_args", parsed)
    gc.set_threshold(100_000)  # collecting while vLLM is imported slows the start


PATCHES: dict[str, Callable[[Any], None]] = {
    "vllm.model_executor.models.registry": inspect_models_here,
    "vllm.platforms": use_the_cpu,
    "vllm.utils.argparse_utils": serve_hopreplay,
    "vllm.v1.engine.core_client": script_the_core,
    "vllm.v1.engine.output_processor": watch_deltas,
    "vllm.v1.engine.utils": forbid_real_engines,
}


class Patcher:
    """An import hook that patches each module of `PATCHES` once it has run."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in PATCHES else None
        if spec is None:
            return None

        def run_and_patch(module: Any) -> None:
            run(module)
            try:
                PATCHES[name](module)
            except (AttributeError, ImportError) as error:
                refuse(f"the scripted engine does not fit {name} in this release ({error})")

        run = replace(spec.loader, "exec_module", run_and_patch)
        return spec


def run_the_hidden_sitecustomize() -> None:
    others = [folder for folder in sys.path if Path(folder) != Path(__file__).parent]
    spec = PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        spec.loader.exec_module(module_from_spec(spec))


if __name__ == "sitecustomize":
    import hopreplay_sglang

    PATCHES |= hopreplay_sglang.PATCHES
    sys.meta_path.insert(0, Patcher())
    run_the_hidden_sitecustomize()
