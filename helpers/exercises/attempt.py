"""Call a learner's function once, and record whatever happens instead of letting it escape."""

import io
import linecache
import sys
import time
import traceback
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from numbers import Number
from types import FrameType
from typing import Any

import numpy as np

from helpers.arrays import Array
from helpers.exercises.exercise import Case, Function

PATIENCE = 3  # seconds for one call; a right answer takes a few milliseconds
FREE_INSTRUCTIONS = 5000  # a function that has run fewer is not looping: it may be waiting for an import


@dataclass
class Attempt:
    case: Case
    returned: object = None
    numbers: Array | None = None  # what was returned, if it is numbers
    error: BaseException | None = None
    line: tuple[int, str] | None = None  # where in the learner's own code the error arose
    printed: str = ""
    changed: int | None = None  # the position of an argument that the call altered


def attempt(function: Function, case: Case) -> Attempt:
    result, arguments, printed = Attempt(case), deepcopy(case), io.StringIO()
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"), redirect_stdout(printed):
        try:
            result.returned = _call_with_time_limit(function, arguments)
        except BaseException as error:  # sys.exit() and the stop button too
            result.error, result.line = error, _learners_line(error)
        result.numbers = _as_numbers(result.returned)
        result.printed = "" if printed.closed else printed.getvalue()
    result.changed = next((i for i, given in enumerate(case) if not np.array_equal(given, arguments[i])), None)
    return result


def _as_numbers(value: object) -> Array | None:
    try:
        array = np.asarray(value)
        if array.dtype.kind in "biuf" or (array.dtype == object and all(isinstance(v, Number) for v in array.flat)):
            return array.astype(float)
    except Exception:  # rows of different lengths, or an object that refuses in its own way
        pass
    return None


def _call_with_time_limit(function: Function, arguments: Case) -> object:
    """Stop an endless loop as the stop button would. Unlike an alarm signal, a trace works on any system and thread."""
    deadline, instructions = time.monotonic() + PATIENCE, 0
    notebook: dict[str, Any] | None = None

    def watch(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal instructions, notebook
        if notebook is None:
            notebook = frame.f_globals
        if frame.f_globals is not notebook:  # libraries run at full speed, and are never cut off halfway
            return None
        frame.f_trace_opcodes = True  # `while True: pass` never reaches a new line
        instructions += 1
        if instructions > FREE_INSTRUCTIONS and time.monotonic() > deadline:
            raise KeyboardInterrupt
        return watch

    previous = sys.gettrace()
    sys.settrace(watch)
    try:
        return function(*arguments)
    finally:
        sys.settrace(previous)


def _learners_line(error: BaseException) -> tuple[int, str] | None:
    """The innermost line that is the learner's and not a library's. None if their function was never entered."""
    frames = [
        (frame, line) for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_globals is not globals()
    ]
    own = [(frame, line) for frame, line in frames if frame.f_globals is frames[0][0].f_globals]
    if not own:
        return None
    frame, line = own[-1]
    return line, linecache.getline(frame.f_code.co_filename, line or 0).strip()
