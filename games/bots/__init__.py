"""Bots: pure functions of one seat's view and log. A game's folder has its levels, ratings and coach."""

import os

# Bots think in a process for each core already, and on so small a network numpy's threads only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
