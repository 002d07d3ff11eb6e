"""Simple ways to play Mentiroso, for the bots to be measured against. Training's styles are like the first
three sets, by which changes may be judged. A model wrote the last two, without seeing the bots or each other.
"""

from benchmarks.mentiroso.styles.club import CLUB
from benchmarks.mentiroso.styles.held_out import HELD_OUT
from benchmarks.mentiroso.styles.plain import KNOWN, NAMED

STYLES = {"named": NAMED, "known": KNOWN, "club": CLUB, "held-out": HELD_OUT}
