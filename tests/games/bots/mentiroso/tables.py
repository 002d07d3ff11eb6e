"""Training's table, run as plain Python, which spares a test the wait for Numba."""

from types import SimpleNamespace

import numpy as np

from benchmarks.mentiroso.tables import TABLE, deal
from games.bots.mentiroso.memory import Memory


def dealt_table(hands, leader=0):
    pile = np.zeros(TABLE["pile"].shape, np.int16)
    table = SimpleNamespace(pile=pile, memories=[Memory(len(hands)) for _ in hands])
    deal(table, np.array(hands), leader)
    return table
