"""Simple ways to play Mentiroso, for the bots to be measured against.

Changes may be judged by all but the last set. Models wrote the last two apart, without seeing the bots.
"""

from benchmarks.mentiroso.styles.club import CLUB
from benchmarks.mentiroso.styles.held_out import HELD_OUT
from benchmarks.mentiroso.styles.plain import KNOWN, NAMED

STYLES = {"named": NAMED, "known": KNOWN, "club": CLUB, "held-out": HELD_OUT}
