"""What this process counts about its own tables. docs/operating.md says how to read it."""

from prometheus_client import Gauge, Histogram

MOVE_SECONDS = Histogram(
    "tapete_move_seconds",
    "From reading a move on a socket until it is committed and published",
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
OPEN_SOCKETS = Gauge("tapete_open_sockets", "Table sockets open in this process, of players and spectators")
