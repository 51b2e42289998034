"""Deciding which function made each copy of a turn that lacks a value, or has it damaged.

A copy keeps its origin as it is passed on, copied again, or written as JSON and read back. So a
function is named only if its own copy reaches a request, and never one that formats it for a log.
"""

import os
import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from .copies import Contents, Copy, Value, blocks_in, kind_of
from .marks import INTACT, NOTES, Feed, Marks

Place = tuple[str, int]
"""A file and the first line of a function in it."""
Origin = frozenset[Place]
_Faults = dict[tuple[Value, str], Origin]
"""The origin of each value that is missing or damaged, by the value and its state."""
UNKNOWN: Place = ("", 0)
"""In an origin, it says that the loss may also be in none of the other places."""
MISSING = ""
_NOTHING: Origin = frozenset()


class Function:
    """What is known of a function from all its calls. A stream's chunks each get their own."""

    def __init__(self, place: Place | None) -> None:
        self.place = place
        """None for code that only does as it is told, such as `json.dumps`."""
        self.is_the_apps = place is not None and "-packages" not in place[0]
        """A library may carry a value apart from its block, so only the app's blocks are judged."""
        self.swallowed: set[Value] = set()
        """It was given a chunk of each of these values, and returned something without it."""
        self.passed_on: set[Value] = set()
        """It returned each of these values without the turn's calls, as a chunk has it."""


class Collector:
    """An object, such as a method's `self`, in which functions gather a turn piece by piece."""

    def __init__(self, thing: Any) -> None:
        self.thing = _reference(thing)
        self.dropped_by: dict[Value, set[Place]] = defaultdict(set)
        """The functions that were handed a value for it, and did not put it in."""
        self.filled_by: dict[int, set[Place]] = defaultdict(set)
        """The functions that put in a turn's calls."""

    def origin(self, value: Value) -> Origin:
        places = self.dropped_by[value]
        certain = len(places) == 1 and places == self.filled_by[value[0]]
        return frozenset(places) if certain else _NOTHING


class Call:
    """One running function, and all that it has held so far."""

    def __init__(self, function: Function) -> None:
        self.function = function
        self.values: dict[Value, set[str]] = defaultdict(set)
        self.call_ids: dict[int, tuple[int, str]] = {}
        self.given: set[int] = set()
        """The turns whose calls were in its arguments."""
        self.collector: Collector | None = None
        """What is known of its first argument."""
        self.only_on_self: set[Value] = set()
        """The values that its object holds, while its other arguments have the calls alone."""
        self.copies: dict[Known, None] = {}
        self.given_parts: list[Known] = []
        """The lists in its arguments that may be all of a turn without text, or only its calls."""
        self.accompanied: set[Known] = set()
        """The copies that it has seen with their value next to them."""
        self.withheld: dict[Value, Origin] = defaultdict(frozenset)
        """The functions that had a value, and gave it the turn's calls alone."""
        self.damaged: _Faults = {}
        """The functions that had a value intact, and gave it a row or the like with it damaged."""


class Known:
    """A copy that has been seen. An object of the app's own class is not kept alive by it."""

    def __init__(self, copy: Copy, *, is_textless: bool) -> None:
        self.turn, self.whole, self.has_text = copy.turn, copy.whole, copy.has_text
        self.may_be_whole = not copy.whole and is_textless
        """A turn without text, kept as a list of parts, looks like a mere list of calls."""
        self.is_text, self.items = type(copy.holder) is str, _items(copy)
        self.call_ids: dict[int, tuple[int, str]] = {}
        self.states: dict[int, str] = {}
        self.origins: dict[int, Origin] = {}
        self.beside: set[int] = set()
        """The values that it lacks, but which have so far travelled next to it."""


def _reference(thing: Any) -> Callable[[], Any]:
    try:
        return weakref.ref(thing)
    except TypeError:
        return lambda: thing


class _ByIdentity:
    def __init__(self) -> None:
        self._entries: dict[tuple[int, int], tuple[Callable[[], Any], Known]] = {}

    def get(self, turn: int, thing: Any) -> Known | None:
        entry = self._entries.get((turn, id(thing)))
        return entry[1] if entry and entry[0]() is thing else None

    def set(self, turn: int, thing: Any, known: Known) -> None:
        self._entries[turn, id(thing)] = _reference(thing), known


class Origins:
    def __init__(self, marks: Marks, folder: str) -> None:
        self._marks, self._notes = marks, Feed(os.path.join(folder, NOTES))
        self._objects, self._owners = _ByIdentity(), _ByIdentity()
        self._texts: dict[tuple[int, str], Known] = {}
        self._noted: dict[tuple[str, Value], Origin] = defaultdict(frozenset)
        """The origins of JSON texts and of stored values, from all of the app's processes."""
        self._blocks: dict[int, tuple[Callable[[], Any], _Faults]] = {}
        """By identity, each block, item or part in which a function lost a value."""
        self._filtered = _ByIdentity()
        """The lists of calls that are all that a function has left of a list of blocks."""
        self._collectors: dict[int, Collector] = {}
        self._ends: dict[tuple[int, Value], Origin] = {}
        """For a call's id, the last function that returned it to a caller that lacked the value."""

    def note(self, line: object) -> None:
        self._notes.add(line)

    def account_for(
        self, contents: Contents, stack: Callable[[], Iterator[Call]], *, returned: bool
    ) -> list[Known]:
        """Find the origin of each copy that is new or has changed.

        The innermost call of `stack` has `returned` the contents, or else passes them to another.
        """
        knowns = []
        for copy in contents.copies:
            known = self._known(copy)
            if known is None and not copy.whole and self._owners.get(copy.turn, copy.holder):
                continue  # the calls of a known copy
            new = known is None
            known = known or Known(copy, is_textless=self._is_textless(copy))
            for number in range(len(self._marks.turns[copy.turn]["values"])):
                self._update(known, copy, number, stack, returned)
            known.whole, known.has_text = copy.whole, copy.has_text
            known.call_ids = copy.call_ids
            self._keep(known, copy, new)
            if new and returned and self._is_filtered(copy, next(stack())):
                self._filtered.set(copy.turn, copy.holder, known)
            knowns.append(known)
        return knowns

    def _is_textless(self, copy: Copy) -> bool:
        return bool(self._marks.turns[copy.turn]["text_length"] < 0)

    def _is_filtered(self, copy: Copy, call: Call) -> bool:
        """Return whether a list of calls stands for a turn, which has no text to show that."""
        if copy.whole or not self._is_textless(copy):
            return False
        lists = (each for each in call.copies if each.items and each.turn == copy.turn)
        return call.function.is_the_apps and any(each.whole for each in lists)

    def note_block(self, call: Call, given: Contents, block: Any, left: Contents) -> None:
        """Note what a function that was given one block of a turn has lost of it."""
        place = call.function.place
        if not (place and call.function.is_the_apps) or kind_of(block) != "object":
            return
        if given.has_role or any(each.has_text or _items(each) for each in given.copies):
            return
        for value, states in given.values.items():
            now = left.values.get(value) or {MISSING}
            if INTACT in states and INTACT not in now and not self._is_empty(value):
                self._add_faults(block, {(value, state): frozenset({place}) for state in now})

    def note_conversion(self, arguments: Iterable[Any], result: Any) -> None:
        """A block that is made of a faulty one has the same faults."""
        for each in arguments if self._blocks else ():
            if (faults := self._faults_of(each)) and kind_of(result) == "object":
                self._add_faults(result, faults)

    def _add_faults(self, block: Any, faults: _Faults) -> None:
        self._blocks[id(block)] = _reference(block), faults | self._faults_of(block)

    def _faults_of(self, block: Any) -> _Faults:
        entry = self._blocks.get(id(block))
        return entry[1] if entry and entry[0]() is block else {}

    def note_stored(self, held: Contents, stack: Callable[[], Iterator[Call]]) -> None:
        """Note who damaged each value that goes to a database, for whoever reads it back."""
        for (turn, number), states in held.values.items():
            for state in states - {INTACT}:
                if origin := _damaged_by(stack(), (turn, number), state):
                    self.note({"text": state, "turn": turn, "value": number, "origin": [*origin]})

    def note_written(self, text: str, knowns: Iterable[Known]) -> None:
        """Note the origins of the copies that went into a JSON text, which has this digest."""
        for known in knowns:
            for number in [*known.origins]:
                self._note_text(text, (known.turn, number), known)

    def note_damage(self, call: Call, caller: Call, result: Contents) -> None:
        """Tell a caller who damaged each value in the result, in case it stores that."""
        for value, states in result.values.items():
            for state in states if INTACT not in states else ():
                if origin := _damaged_by([call], value, state):
                    caller.damaged[value, state] = origin

    def note_result(self, call: Call, caller: Call | None, result: Contents) -> None:
        """Note each value that a call had, and has left out of a result with the turn's calls."""
        place, calls = call.function.place, result.call_ids
        for value, states in call.values.items():
            ids = [key for key, (turn, _) in calls.items() if turn == value[0]]
            left_out = value not in result.values and value not in call.function.passed_on
            if states and ids and left_out and place and caller:
                origin = frozenset({place})
                if self._is_empty(value):  # it may have gone on under another name
                    origin |= {UNKNOWN}
                caller.withheld[value] |= origin
                if not caller.values[value]:
                    self._ends |= {(key, value): origin for key in ids}

    def collector(self, thing: Any) -> Collector | None:
        found = self._collectors.get(id(thing))
        return found if found and found.thing() is thing else None

    def note_collecting(self, place: Place, first: Any, before: Contents, after: Contents) -> None:
        """Note what a function has put into its first argument, of what the others held."""
        had, has = ({sign[:3] for sign in each.first} for each in (before, after))
        for sign in before.after_first:
            if sign.kind == "value" and sign[:3] not in has:
                collector = self._collectors[id(first)] = self.collector(first) or Collector(first)
                collector.dropped_by[sign.turn, sign.value].add(place)
        for kind, turn, _ in has - had:
            if kind == "id" and (filled := self.collector(first)):
                filled.filled_by[turn].add(place)

    def knowns_in(self, contents: Contents) -> list[Known]:
        return [*filter(None, map(self._known, contents.copies))]

    def _known(self, copy: Copy) -> Known | None:
        if type(copy.holder) is str:
            return self._texts.get((copy.turn, copy.holder))
        return self._objects.get(copy.turn, copy.holder)

    def _keep(self, known: Known, copy: Copy, new: bool) -> None:
        if type(copy.holder) is str:
            self._texts[copy.turn, copy.holder] = known
            return
        if new:
            self._objects.set(copy.turn, copy.holder, known)
        for part in copy.parts:
            if not known.origins or not self._owners.get(copy.turn, part):
                self._owners.set(copy.turn, part, known)

    def _update(
        self,
        known: Known,
        copy: Copy,
        number: int,
        stack: Callable[[], Iterator[Call]],
        returned: bool,
    ) -> None:
        state, before = copy.states.get(number, MISSING), known.states.get(number)
        known.states[number] = state
        if state == INTACT:
            known.origins.pop(number, None)
            known.beside.discard(number)
            return
        value, is_text = (copy.turn, number), type(copy.holder) is str
        written = is_text and returned and _writes_json(next(stack()))
        if is_text and not written and (noted := self._noted_for(copy.holder, value)):
            known.origins[number] = noted
            return
        if state == before and not written:
            if number in known.beside and number not in copy.beside and returned:
                self._parted(known, number, next(stack(), None))
            return
        known.origins.pop(number, None)
        origin = self._of_its_blocks(copy, number, state)
        if not origin and (before is None or is_text):
            origin = self._inherited(copy, number, state)
            origin = origin or _made_by(stack(), known, copy, number, state)
            if state == MISSING and origin <= {UNKNOWN}:
                ends = (self._ends.get((each, value), _NOTHING) for each in copy.call_ids)
                origin = _NOTHING.union(*ends) or origin
            elif state != MISSING and UNKNOWN in origin:
                origin = self._noted_for(state, value) or origin
        elif not origin:
            origin = _changed_by(stack(), known)
        if state == MISSING and number in copy.beside and before is None:
            known.beside.add(number)
        if self._is_empty(value) and not is_text and not _has_no_room_for_an_empty_value(copy):
            origin |= {UNKNOWN}
        known.origins[number] = origin
        if is_text:
            self._note_text(copy.holder, value, known)

    def _is_empty(self, value: Value) -> bool:
        return not self._marks.turns[value[0]]["values"][value[1]]["markers"]

    def _parted(self, known: Known, number: int, call: Call | None) -> None:
        """Blame a function that was given a value next to the turn, and returns the turn alone."""
        if call and call.function.place and known in call.accompanied:
            known.origins[number] = frozenset([call.function.place])
            known.beside.discard(number)

    def _of_its_blocks(self, copy: Copy, number: int, state: str) -> Origin:
        """Return the origin of a faulty block in the copy, or of its list of blocks."""
        for block in blocks_in(copy.holder) if self._blocks else ():
            if origin := self._faults_of(block).get(((copy.turn, number), state)):
                return origin
        lists = filter(None, (self._filtered.get(copy.turn, each) for each in copy.parts))
        return _NOTHING.union(*(e.origins[number] for e in lists if _has_fault(e, number, state)))

    def _inherited(self, copy: Copy, number: int, state: str) -> Origin:
        """Return the origin of the faulty copies that made the objects within this one."""
        owners = {self._owners.get(copy.turn, each) for each in (copy.holder, *copy.parts)}
        return _origin_of(filter(None, owners), copy, number, state, beside=False)

    def _noted_for(self, text: str, value: Value) -> Origin:
        for note in self._notes.news():
            if "text" in note:
                places = {(file, line) for file, line in note["origin"]}
                self._noted[note["text"], (note["turn"], note["value"])] |= places
        return self._noted.get((text, value), _NOTHING)

    def _note_text(self, text: str, value: Value, known: Known) -> None:
        """Tell the other processes, and hopreplay, which knows the texts that were requests."""
        turn, number = value
        origin, noted = _origin(known, number), self._noted_for(text, value)
        if not origin <= noted:
            self.note({"text": text, "turn": turn, "value": number, "origin": sorted(origin)})
        known.origins[number] = origin | noted


def _has_no_room_for_an_empty_value(copy: Copy) -> bool:
    """An empty value is known only by its field, so under another name it would look lost."""
    if type(copy.holder) is not dict:
        return False
    others = (each for key, each in copy.holder.items() if type(key) is not str or key != "content")
    return not any(type(each) is dict or (type(each) is str and not each) for each in others)


def _writes_json(call: Call) -> bool:
    """Return whether a call that returns a text has made it, and not read it from somewhere."""
    return not call.function.place and not all(each.is_text for each in call.copies)


def _origin(known: Known, number: int) -> Origin:
    return known.origins[number] | ({UNKNOWN} if number in known.beside else _NOTHING)


def _has_fault(known: Known, number: int, state: str) -> bool:
    return number in known.origins and known.states[number] == state


def _origin_of(
    sources: Iterable[Known], copy: Copy, number: int, state: str, *, beside: bool
) -> Origin:
    """Return the origins of those sources that have the copy's fault, and enough to make it."""
    return _NOTHING.union(
        *(
            _origin(each, number)
            for each in sources
            if each.turn == copy.turn and _has_fault(each, number, state)
            if (each.whole or not copy.whole) and (beside or number not in each.beside)
        )
    )


def _made_by(stack: Iterable[Call], known: Known, copy: Copy, number: int, state: str) -> Origin:
    """Return the origin of a new copy: the innermost call that had the value, or a faulty copy.

    A call that had neither, but was given the turn's calls, only did what its caller asked.
    """
    value = copy.turn, number
    direct = False  # whether no store, which makes new strings, lies between the value and the copy
    for call in stack:
        function, place = call.function, call.function.place
        had = bool(call.values[value] - {state}) or (copy.whole and value in function.swallowed)
        sources = [each for each in call.copies if each is not known]
        if copy.call_ids and not call.call_ids.keys().isdisjoint(copy.call_ids):
            # It was not read from a text, since that makes new strings.
            sources = [each for each in sources if not each.is_text]
        inherited = _origin_of(sources, copy, number, state, beside=not had)
        direct = direct or not call.call_ids.keys().isdisjoint(copy.call_ids)
        gatherer = call.collector.origin(value) if call.collector else _NOTHING
        if gatherer and state == MISSING and not (had or inherited):
            return gatherer
        if had and place:
            if inherited and _extends(copy, sources):
                return inherited
            # The value may have reached it only in a raw answer that is kept beside such a list.
            parts = [e for e in call.given_parts if e.turn == copy.turn]
            inherited = inherited.union(
                *(e.origins[number] for e in parts if _has_fault(e, number, state))
            )
            certain = direct and value not in call.only_on_self
            return inherited | {place} | (_NOTHING if certain else {UNKNOWN})
        if had:
            direct = True
        elif origin := inherited or call.withheld[value]:
            return origin
        elif copy.turn not in call.given and place:
            return frozenset({UNKNOWN, place})
    return frozenset({UNKNOWN})


def _damaged_by(stack: Iterable[Call], value: Value, state: str) -> Origin:
    """Return the origin of a damaged value, which need not be in a copy of its turn."""
    turn, number = value
    for call in stack:
        faulty = (e for e in call.copies if e.turn == turn and _has_fault(e, number, state))
        inherited = _NOTHING.union(*(each.origins[number] for each in faulty))
        if origin := inherited or call.damaged.get((value, state)):
            return origin
        if call.function.place and INTACT in call.values[value]:
            return frozenset({call.function.place})
    return _NOTHING


def _extends(copy: Copy, sources: Iterable[Known]) -> bool:
    """Return whether the copy is a list that has taken in the items of a faulty one."""
    return any(each.origins and each.items and each.items <= _items(copy) for each in sources)


def _items(copy: Copy) -> set[int]:
    return set(map(id, copy.holder)) if type(copy.holder) is list else set()


def _changed_by(stack: Iterable[Call], known: Known) -> Origin:
    """Return the origin of a change in place: the innermost call that saw the copy before it."""
    for call in stack:
        if place := call.function.place:
            return frozenset({place} if known in call.copies else {place, UNKNOWN})
    return frozenset({UNKNOWN})


def take(call: Call, contents: Contents, knowns: Iterable[Known], *, kept: bool = False) -> None:
    """Add to what a call has held. What it has `kept` in variables may be of its own making."""
    for value, states in contents.values.items():
        call.values[value] |= states
    if not kept:
        call.call_ids |= contents.call_ids
    for known in knowns:
        call.copies[known] = None
        call.call_ids |= known.call_ids
        if any((known.turn, number) in contents.values for number in known.beside):
            call.accompanied.add(known)


def take_arguments(call: Call, contents: Contents, knowns: list[Known], *, method: bool) -> None:
    take(call, contents, knowns)
    call.given = {turn for turn, _ in contents.call_ids.values()} | {e.turn for e in knowns}
    call.given_parts = [each for each in knowns if each.may_be_whole]
    if method:
        others = contents.after_first
        called = {sign.turn for sign in others if sign.kind == "id"}
        handed = {(sign.turn, sign.value) for sign in others if sign.kind == "value"}
        call.only_on_self = {each for each in contents.values if each[0] in called} - handed


def follow_stream(call: Call, result: Contents, knowns: list[Known]) -> None:
    """Note what a call's result, which may be one chunk of many, has left of the values it had."""
    function, turns = call.function, {turn for turn, _ in result.call_ids.values()}
    for value, states in call.values.items():
        if not states:
            continue
        if value in result.values:
            if value[0] not in turns:
                function.passed_on.add(value)
                function.swallowed.discard(value)
        elif value not in function.passed_on and value[0] not in call.given | turns:
            function.swallowed.add(value)
    for known in knowns:
        for number in known.origins if not known.has_text else ():
            if (known.turn, number) in function.passed_on:
                known.beside.add(number)
