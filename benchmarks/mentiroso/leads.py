"""Works out the best lead, and its chance, for each hand of the ending at two seats."""

import json
from functools import partial
from itertools import combinations_with_replacement
from pathlib import Path

from common.worker_process import in_order
from games.bots.mentiroso.endings import ENDING, Hand, Lead, Leads, Round
from games.bots.mentiroso.equilibrium import solve
from games.rules.cards import JOKERS, SUITS

_SWEEPS = 7


def hands_of_ending(jokers: int) -> list[Hand]:
    """With so many jokers in the pack."""
    return [
        Hand(groups, own, jokers - own)
        for count in range(ENDING + 1)
        for groups in combinations_with_replacement(range(1, len(SUITS) + 1), count)
        for own in range(jokers + 1)
        if count or own
    ]


def best_lead(hand: Hand, leads: Leads) -> Lead:
    # Jokers are true for a rank that has been discarded.
    claims = {(group, len(SUITS) - group) for group in hand.groups} | ({(0, 0)} if hand.jokers else set())
    solved = {claim: solve(Round((hand, hand.rivals), claim, 0).worths(leads), 0) for claim in claims}
    return max(Lead(round(abs(solution.chance), 3), claim) for claim, solution in solved.items())


def solve_leads(hands: list[Hand], *, jobs: int) -> Leads:
    """Value iteration: each sweep solves every round afresh, with the last one's chances for what follows."""
    leads = dict.fromkeys(hands, Lead(1 / 2, (0, 0)))
    for _ in range(_SWEEPS):
        leads = dict(zip(hands, in_order(partial(best_lead, leads=leads), hands, jobs=jobs), strict=True))
    return leads


def write_leads(file: Path, *, jobs: int) -> None:
    leads = solve_leads(hands_of_ending(0) + hands_of_ending(len(JOKERS)), jobs=jobs)
    file.write_text("[\n" + ",\n".join(map(json.dumps, leads.items())) + "\n]\n")
