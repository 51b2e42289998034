"""Replaces SGLang's scheduler and detokenizer. Its routes, template and parsers stay its own.

`sitecustomize` applies `PATCHES`, and holds the script. Like it, this runs in the server's Python.
"""

# mypy: disable-error-code="import-not-found"

import multiprocessing
import os
import sys
import threading
import uuid
from collections.abc import AsyncIterator, Callable
from functools import partial
from importlib.machinery import ModuleSpec
from multiprocessing.connection import Connection
from types import FunctionType
from typing import Any

import sitecustomize as engine

_ONE_PROCESS = (
    *("nnodes", "tp_size", "pp_size", "dp_size", "ep_size", "dcp_size", "moe_dp_size"),
    *("attn_dp_size", "attn_cp_size", "tokenizer_worker_num", "detokenizer_worker_num"),
)
_OPTIONS = dict.fromkeys(_ONE_PROCESS, 1) | {
    "device": "cpu",
    "grammar_backend": "none",
    "skip_server_warmup": True,
    "speculative_algorithm": None,
    "enable_dp_attention": False,
    "disaggregation_mode": "null",
    **dict.fromkeys(("api_key", "admin_api_key", "ssl_keyfile", "ssl_certfile", "grpc_port")),
}
_NEED_A_GPU = (
    "sgl_kernel",
    "sglang.srt.managers.scheduler",
    "sglang.srt.multimodal.exact_gpu_image_preprocess",
)
_MAY_BE_MISSING = ("triton", "torchvision")
_TOKENS = 1 << 20


class Anything(type):
    """The type of a class that stands for any kernel, decorator or constant."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return "cpu" if name == "backend" else cls

    def __call__(cls, *args: Any, **_: Any) -> Any:
        return args[0] if len(args) == 1 and isinstance(args[0], FunctionType) else cls

    def __getitem__(cls, _: object) -> Any:
        return cls


class Placeholders:
    """An import hook that gives an empty module for each of `names`, and for all below them."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._prefixes = tuple(f"{name}." for name in names)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        wanted = f"{name}.".startswith(self._prefixes)
        return ModuleSpec(name, loader, is_package=True) if wanted else None

    def create_module(self, _: ModuleSpec) -> None: ...

    def exec_module(self, module: Any) -> None:
        module.__version__ = "3.5.0"
        module.__getattr__ = partial(getattr, Anything("Placeholder", (), {}))


def do_without_a_gpu(_: Any) -> None:
    # These two must see which packages are really there, so they are imported first.
    import torch._dynamo  # noqa: F401
    import transformers.modeling_utils
    import transformers.processing_utils  # noqa: F401

    sys.meta_path.insert(0, Placeholders(_NEED_A_GPU))
    sys.meta_path.append(Placeholders(_MAY_BE_MISSING))
    os.environ.update(SGLANG_HOST_IP="127.0.0.1", SGLANG_ENABLE_HEALTH_ENDPOINT_GENERATION="0")


def serve_hopreplay(module: Any) -> None:
    """Change the parsed arguments, since a wrapper script or a --config file may hold any flag."""

    def parsed(options: Any) -> Any:
        from sglang.srt.environ import envs

        if envs.SGLANG_RUST_SERVER.get():
            engine.refuse("SGLANG_RUST_SERVER chooses the Rust server, which has its own parsers")
        for flag in ("grpc_mode", "use_ray", "encoder_only"):
            if getattr(options, flag, False):
                engine.refuse(f"--{flag.replace('_', '-')} starts another kind of server")
        host, _, port = os.environ["HOPREPLAY_ENGINE"].rpartition(":")
        vars(options).update(_OPTIONS, host=host, port=int(port))
        return parse(options)

    parse = engine.replace(module.ServerArgs, "from_cli_args", staticmethod(parsed))


def idle(*args: Any, **_: Any) -> None:
    """Stand in for a subprocess: say that it is ready, and wait to be stopped."""
    limits = dict.fromkeys(("max_total_num_tokens", "max_req_len", "max_req_input_len"), _TOKENS)
    for each in args:
        if isinstance(each, Connection):
            each.send({"status": "ready", "startup_time": {}, **limits})
    threading.Event().wait()


def start_no_engine(module: Any) -> None:
    def launch(*args: Any, **kwargs: Any) -> None:
        # A forked child imports nothing, where a spawned one would import all of SGLang again.
        multiprocessing.set_start_method("fork", force=True)
        engine.replace(multiprocessing, "set_start_method", lambda *_, **__: None)
        start(*args, **kwargs, run_scheduler_process_func=idle, run_detokenizer_process_func=idle)

    start = engine.replace(module, "launch_server", launch)
    module.app.add_middleware(engine.Control)


async def generate_request(manager: Any, job: Any, _: Any = None) -> AsyncIterator[Any]:
    """Yield what the scheduler and the detokenizer would, for the script's tokens."""
    tokenizer, params = manager.tokenizer, job.sampling_params or {}
    prompt = [*map(int, tokenizer.encode(job.text) if job.input_ids is None else job.input_ids)]
    eos = tokenizer.eos_token_id
    stops = {eos, *(manager.model_config.hf_eos_token_id or ())}
    stops |= {*(params.get("stop_token_ids") or ())}
    deltas = engine.generate(prompt, eos, stops, params.get("max_new_tokens") or _TOKENS)
    about = {"id": job.rid or uuid.uuid4().hex, "prompt_tokens": len(prompt), "cached_tokens": 0}
    about |= {"weight_version": "default", "finish_reason": None}
    extra = {"prompt_token_ids": prompt} if job.return_prompt_token_ids else {}
    ids: list[int] = []
    sent_ids = sent_text = 0
    for number, delta in enumerate(deltas, 1):
        ids += delta
        is_last, stopped = number == len(deltas), ids[-1] in stops
        if not (is_last or job.stream):
            continue
        text = tokenizer.decode(
            ids[:-1] if stopped and not params.get("no_stop_trim") else ids,
            skip_special_tokens=params.get("skip_special_tokens", True),
        )
        if is_last:
            by_limit = {"type": "length", "length": len(ids)}
            about["finish_reason"] = {"type": "stop", "matched": ids[-1]} if stopped else by_limit
        elif text.endswith("\ufffd"):  # the rest of a character is still to come
            continue
        meta = about | {"completion_tokens": len(ids)}
        new = {"text": text[sent_text:], "output_ids": ids[sent_ids:]}
        yield {**new, "meta_info": meta, "index": 0, **extra}
        if manager.incremental_streaming_output:
            sent_ids, sent_text = len(ids), len(text)


async def no_state(_: Any) -> list[Any]:
    return []


def script_the_manager(module: Any) -> None:
    engine.replace(module.TokenizerManager, "generate_request", generate_request)
    engine.replace(module.TokenizerManager, "get_internal_state", no_state)


PATCHES: dict[str, Callable[[Any], None]] = {
    "sglang._lazy_import": do_without_a_gpu,
    "sglang.srt.server_args": serve_hopreplay,
    "sglang.srt.managers.tokenizer_manager": script_the_manager,
    "sglang.srt.entrypoints.http_server": start_no_engine,
}
