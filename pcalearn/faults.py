"""An exception in a learner's code, told by their own line and not by a traceback through ours."""

import traceback
from collections.abc import Callable
from typing import Any


def describe_fault(error: BaseException, function: Callable[..., Any]) -> str:
    """The exception and, below it, the last line that ran in the cell that defines `function`."""
    own_file = getattr(getattr(function, "__code__", None), "co_filename", None)
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == own_file]
    place = f"\nat line {frames[-1].lineno}:  {frames[-1].line}" if frames else ""
    return f"{type(error).__name__}: {error}{place}"
