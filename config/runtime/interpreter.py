"""Sets Python up for a process that holds thousands of sockets and must answer each at once."""

import gc
import sys


def favour_quick_answers() -> None:
    """Call this once the application is loaded."""
    # While a page renders, a move waits this long for the interpreter after each statement.
    sys.setswitchinterval(0.001)
    # A full collection stops every table. This leaves the code out of it, and makes it rare.
    gc.freeze()
    gc.set_threshold(10_000, 10, 10)
