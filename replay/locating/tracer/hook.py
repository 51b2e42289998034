"""The profile function, which shows `Origins` what goes into and out of the app's functions."""

import dis
import gc
import json
import marshal
import os
import re
import sys
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import BuiltinFunctionType, FrameType
from typing import Any

from .copies import Contents, class_name, contents_of, kind_of, may_hold_a_turn
from .marks import Marks, digest
from .origins import Call, Function, Known, Origins, follow_stream, take, take_arguments

POLL_SECONDS = 0.002
"""How often the tracer looks for new marks. The model waits for longer before it answers."""
_FIRST_CONTACT = frozenset(
    (
        *("socket.connect", "sqlite3.connect", "subprocess.Popen", "os.fork"),
        *("_thread.start_new_thread", "_thread.start_joinable_thread"),
    )
)
"""Until one of these audit events, no answer can reach a thread, and it runs at full speed."""
_PLUMBING = re.compile(
    r"(pydantic(_core)?|httpx\d?|httpcore\d?|h11|h2|anyio|sniffio|aiohttp|requests|urllib3|attrs?"
    r"|typing_extensions|typing_inspection|wrapt|sqlalchemy|rich|opentelemetry|_hopreplay_tracer"
    r"|(openai|anthropic|groq)\._(models|utils|compat|base_client|response|legacy_response))(\.|$)"
)
"""Libraries that only do as they are told. What they leave out is their caller's loss."""
_DATABASE_CALLS = ("execute", "executemany")
_JSON_DUMP = json.dump.__code__
_STANDARD_LIBRARY = os.path.dirname(os.__file__)
_COSTLY, _MOST_COSTLY_LOOKS = 400, 3
"""In each turn, a function gets only so many looks at so many objects, such as a whole agent."""
_FUNCTION, _GENERATOR, _COROUTINE, _ASYNC_GENERATOR = 0x1, 0x20, 0x80, 0x200
"""Flags of a code object. `inspect` has them too, but is slow to import."""
_RESUMABLE = _GENERATOR | _COROUTINE | _ASYNC_GENERATOR
_SUSPENDING = (dis.opmap["YIELD_VALUE"], dis.opmap["RESUME"])


class _Code(Function):
    def __init__(self, frame: FrameType) -> None:
        self.code = code = frame.f_code
        file, module = code.co_filename, frame.f_globals.get("__name__")
        module = module if type(module) is str else ""
        standard = file.startswith(_STANDARD_LIBRARY) and "-packages" not in file
        generated = file.startswith("<") and module not in ("__main__", "")
        plumbing = standard or generated or _PLUMBING.match(module)
        super().__init__(None if plumbing else (os.path.abspath(file), code.co_firstlineno))
        is_module = code.co_name == "<module>"
        if is_module and self.place:
            self.place = self.place[0], 0
        self.imports_a_library = (
            is_module and module != "__main__" and (standard or "-packages" in file)
        )
        own_use = not {"locals", "vars", "exec", "eval"}.isdisjoint(code.co_names)
        self.readable = bool(code.co_flags & _FUNCTION) and not own_use
        """False if reading its variables could change a class's namespace, or its `locals()`."""
        self.sees_requests = code.co_name in ("dumps", "build_request")
        """Whether it is watched even deep in such a library: a request's body passes through it."""
        self.costly_looks: Counter[tuple[int, ...]] = Counter()
        """How many it has had, by the number of turns issued and the classes of the objects."""


class _Running(Call):
    def __init__(self, function: _Code) -> None:
        super().__init__(function)
        self.arguments: list[Any] = []
        self.at_entry: Contents | None = None
        self.watched = False
        """Whether it has held any of a turn. Only then is a full look worth its time."""
        self.suspended_at = 0


class Tracer:
    def __init__(self, folder: str) -> None:
        self.marks = Marks(folder)
        self._origins = Origins(self.marks, folder)
        self._codes: dict[int, _Code] = {}
        self._running: dict[int, _Running] = {}
        self._holders: set[int] = set()
        self._next_poll = 0.0
        self._lock = threading.RLock()
        self._read: set[int] = set()
        """The frames whose variables were read while a function that they called was running."""
        if os.name == "posix":
            os.register_at_fork(after_in_child=self._forked)

    def _forked(self) -> None:
        self._lock = threading.RLock()

    def profile(self, frame: FrameType, event: str, result: Any) -> None:
        """Leave as early as can be: most events are deep in a library that is not watched."""
        code = self._codes.get(id(frame.f_code))
        if event != "call" and event != "return":
            if code and code.place:
                if type(result) is BuiltinFunctionType and result.__name__ in _DATABASE_CALLS:
                    self._note_storing(frame)
                if id(frame) in self._read:
                    self._read.discard(id(frame))
                    frame.f_locals  # noqa: B018  # for the reason below
            return
        if code and not (code.place or code.sees_requests):
            caller = frame.f_back and self._codes.get(id(frame.f_back.f_code))
            if caller and not caller.place:
                return
        try:
            self._follow(frame, event, result)
        except RecursionError:
            pass
        except Exception as error:
            self._give_up(error)
        # Before 3.13, Python now writes the variables that were read back into the frame. They
        # are read again, so that another thread's change to a closure is not undone.
        if self.marks.turns and (code := self._codes.get(id(frame.f_code))) and code.readable:
            frame.f_locals  # noqa: B018

    def _follow(self, frame: FrameType, event: str, result: Any) -> None:
        code = self._code(frame)
        if code.imports_a_library and event == "call":
            self._pause_until_the_end_of(frame)
        elif self._is_called_by_the_app(frame) or code.place or code.sees_requests:
            with self._lock:
                if (now := time.monotonic()) > self._next_poll:
                    self.marks.refresh()
                    self._next_poll = now + POLL_SECONDS
                if self.marks.turns and event == "call":
                    self._enter(frame, code)
                elif self.marks.turns:
                    self._leave(frame, code, result)

    def _note_storing(self, frame: FrameType) -> None:
        """Damage can be followed through columns. For a missing value, the writer is a suspect."""
        call = self._running.get(id(frame))
        if not (call and call.watched):
            return
        with self._lock, suppress(OSError, RecursionError):
            if call.given and any(call.values.values()):
                self._origins.note({"stored_by": call.function.place})
            held = self._look(self._variables(frame))
            self._origins.note_stored(held, _once(self._stack(frame)))

    def _pause_until_the_end_of(self, paused: FrameType) -> None:
        def wait(frame: FrameType, event: str, _: object) -> None:
            if frame is paused and event == "return":
                sys.setprofile(self.profile)

        sys.setprofile(wait)

    def _variables(self, frame: FrameType) -> list[Any]:
        if not self._code(frame).readable:
            return []
        self._read.add(id(frame))
        return [*frame.f_locals.values()]

    def _give_up(self, error: Exception) -> None:
        """Stop, and leave the app alone. What has been noted can no longer be trusted."""
        sys.setprofile(None)
        with suppress(OSError):
            self._origins.note({"failed": type(error).__name__})

    def _code(self, frame: FrameType) -> _Code:
        if (code := self._codes.get(id(frame.f_code))) is None:
            code = self._codes[id(frame.f_code)] = _Code(frame)
        return code

    def _is_called_by_the_app(self, frame: FrameType) -> bool:
        return frame.f_back is not None and self._code(frame.f_back).place is not None

    def _call(self, frame: FrameType) -> _Running:
        """Return a frame's record. One that began before the model's first answer gets it now."""
        call, code = self._running.get(id(frame)), self._code(frame)
        if call is None or call.function is not code:
            call = self._running[id(frame)] = _Running(code)
        return call

    def _callers(self, frame: FrameType | None) -> Iterator[FrameType]:
        while frame:
            if self._code(frame).place or id(frame) in self._running:
                yield frame
            frame = frame.f_back

    def _stack(self, frame: FrameType | None) -> Iterator[Call]:
        """Yield the calls from the innermost out, each with what its variables hold now."""
        for each in self._callers(frame):
            call = self._call(each)
            if call.function.place:
                held = self._look([*self._variables(each), *_globals(each)])
                take(call, held, self._origins.knowns_in(held), kept=True)
            yield call

    def _look(self, things: list[Any]) -> Contents:
        contents = contents_of(things, self.marks)
        self._holders |= contents.holders
        return contents

    def _account_for(
        self, things: list[Any], frame: FrameType | None, *, returned: bool
    ) -> tuple[Contents, list[Known]]:
        contents = self._look(things)
        stack = _once(self._stack(frame))
        return contents, self._origins.account_for(contents, stack, returned=returned)

    def _enter(self, frame: FrameType, code: _Code) -> None:
        call = self._running.get(id(frame))
        if call and call.function is code and 0 < call.suspended_at <= frame.f_lasti:
            return
        call = self._running[id(frame)] = _Running(code)
        if code.readable or code.code.co_flags & (_FUNCTION | _RESUMABLE) == _FUNCTION:
            call.arguments += frame.f_locals.values()
        if code.place:
            call.arguments += _globals(frame)
        call.collector = self._origins.collector(call.arguments[0]) if call.arguments else None
        leading = [each for each in call.arguments if self._may_hold_a_turn([each])]
        if not leading or self._is_too_costly(code, leading):
            return
        contents, knowns = self._account_for(call.arguments, frame.f_back, returned=False)
        self._count_look(code, leading, contents)
        take_arguments(call, contents, knowns, method=code.code.co_varnames[:1] == ("self",))
        call.at_entry = contents
        if frame.f_back and any(each.origins for each in knowns):
            self._use_up(frame.f_back, leading, knowns)
            if frame.f_code is _JSON_DUMP and (text := _dumped(frame.f_locals)):
                self._origins.note_written(digest(text), knowns)
        call.watched = bool(call.given or contents.values)

    def _count_look(self, code: _Code, things: list[Any], contents: Contents) -> None:
        plain_data = any(type(each) is dict or type(each) is list for each in things)
        if contents.visited > _COSTLY and not plain_data:  # which may be a long request
            code.costly_looks[self._kind_of_look(things)] += 1

    def _is_too_costly(self, code: _Code, things: list[Any]) -> bool:
        return code.costly_looks[self._kind_of_look(things)] >= _MOST_COSTLY_LOOKS

    def _kind_of_look(self, things: list[Any]) -> tuple[int, ...]:
        return len(self.marks.turns), *(id(type(each)) for each in things)

    def _use_up(self, frame: FrameType, arguments: list[Any], knowns: list[Known]) -> None:
        """A caller can't go on with copies that it only made to pass, as in `log(short(turn))`."""
        code = self._code(frame)
        if code.place and code.readable:
            kept = {*map(id, self._variables(frame))}
            for known in knowns if kept.isdisjoint(map(id, arguments)) else ():
                self._call(frame).copies.pop(known, None)

    def _may_hold_a_turn(self, things: list[Any]) -> bool:
        return may_hold_a_turn(things, self.marks, self._holders)

    def _leave(self, frame: FrameType, code: _Code, result: Any) -> None:
        call, flags = self._call(frame), code.code.co_flags
        suspended = flags & _RESUMABLE and code.code.co_code[frame.f_lasti] in _SUSPENDING
        if suspended:
            call.suspended_at = frame.f_lasti
            if class_name(result) == "async_generator_wrapped_value":
                (result,) = gc.get_referents(result)
            elif flags & (_COROUTINE | _ASYNC_GENERATOR):
                return  # it only waits
        caller = next(map(self._call, self._callers(frame.f_back)), None)
        if result is not None:
            contents, knowns = Contents(), list[Known]()
            likely = call.watched or self._may_hold_a_turn([result])
            if likely and not self._is_too_costly(code, [result]):
                contents, knowns = self._account_for([result], frame, returned=True)
                self._count_look(code, [result], contents)
                if call.at_entry:
                    self._origins.note_block(call, call.at_entry, result, contents)
                if caller and kind_of(result) != "text":
                    self._origins.note_damage(call, caller, contents)
            self._origins.note_conversion(call.arguments, result)
            follow_stream(call, contents, knowns)
            self._origins.note_result(call, caller, contents)
            if caller and (knowns or contents.values or contents.call_ids):
                take(caller, contents, knowns)
                caller.watched = True
        if not suspended:
            if call.watched:
                after, _ = self._account_for(call.arguments, frame, returned=False)
                self._note_collecting(call, caller, after)
                if call.at_entry:  # it may have changed its block in place
                    self._origins.note_block(call, call.at_entry, call.arguments[0], after)
            del self._running[id(frame)]

    def _note_collecting(self, call: _Running, caller: _Running | None, after: Contents) -> None:
        """A helper that shares its first argument with a caller that had the chunk is left out."""
        if not (call.function.place and call.at_entry and call.arguments):
            return
        first = call.arguments[0]
        if not (caller and caller.at_entry and caller.arguments[0] is first):
            self._origins.note_collecting(call.function.place, first, call.at_entry, after)


def _globals(frame: FrameType) -> list[Any]:
    """Return the module's variables that the function names, in which it may keep a history."""
    names = frame.f_globals
    return [dict.get(names, name) for name in frame.f_code.co_names]


def _dumped(arguments: dict[str, Any]) -> str | None:
    """Return the text that `json.dump` writes in pieces, unless that takes the app's own code."""
    options = {key: arguments[key] for key in ("ensure_ascii", "indent", "separators", "sort_keys")}
    try:
        marshal.dumps((arguments["obj"], options))  # which refuses all but the built-in classes
        return json.dumps(arguments["obj"], **options)
    except (TypeError, ValueError):
        return None


def _once(calls: Iterator[Call]) -> Callable[[], Iterator[Call]]:
    """Return a function that yields the calls anew each time, and works each out only once."""
    seen: list[Call] = []

    def again() -> Iterator[Call]:
        yield from list(seen)
        for call in calls:
            seen.append(call)
            yield call

    return again


def install(folder: str) -> None:
    """Trace each thread from when an answer could reach it, unless the app profiles it itself."""
    tracer = Tracer(folder)
    tracer.marks.refresh()
    open(os.path.join(folder, "started"), "w").close()

    def start() -> None:
        if sys.getprofile() is None:
            sys.setprofile(tracer.profile)

    def on_audit_event(event: str, _: object) -> None:
        if event in _FIRST_CONTACT:
            start()

    threading.setprofile(tracer.profile)
    sys.addaudithook(on_audit_event)
    if sys.version_info < (3, 12):  # which has no audit event for a new thread
        start_new_thread = vars(threading)["_start_new_thread"]

        def start_both(*arguments: object) -> object:
            start()
            return start_new_thread(*arguments)

        vars(threading)["_start_new_thread"] = start_both
    if tracer.marks.turns:
        start()
