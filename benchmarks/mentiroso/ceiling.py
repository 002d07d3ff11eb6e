"""The most that anybody can win from `expert` at two seats. Run `python -m benchmarks.mentiroso.ceiling`.

The rival knows the mixes of every round of the ending, makes the best reply, seems to have whichever habits
suit it, and may keep quartets. Before the ending it is granted all that `is_guarded` allows: any hand of
three ranks, with the lead or without. Left out are jokers, stalled hands, and quartets dealt to `expert`.
"""

from collections import defaultdict
from functools import partial
from itertools import product
from typing import Literal

from benchmarks.mentiroso.leads import hands_of_ending
from games.bots.mentiroso.endings import ENDING, Hand, Round, safe_mixes, trained_leads
from games.bots.mentiroso.equilibrium import sides, tested
from games.bots.mentiroso.gambles import HABITS, bold_mixes
from games.bots.mentiroso.memory import ANSWERED
from games.rules.cards import SUITS

#: Who leads: the rival, or `expert` in one of its two moods.
Leader = Literal["rival", "safe", "bold"]
#: The rival's chance, by its hand.
Chances = dict[tuple[Hand, Leader], float]

_SETTLED = 1e-4


def best_reply(hand: Hand, leader: Leader, group: int, chances: Chances) -> float:
    """In a round whose rank it has `group` cards of."""
    experts, held = hand.rivals, len(SUITS) - group

    def if_it_wins(true: int, false: int) -> float:
        return max(
            chances[left, "rival"] if left.groups else 1
            for left in hand.left(group, true, false, any_lies=True)
        )

    def if_it_loses(mood: Leader, true: int, false: int) -> float:
        [left] = experts.left(held, true, false, any_lies=False)
        kept = range(len(hand.groups) - len(left.groups) + 1) if left.groups else ()
        hands = [Hand.of([*left.rivals.groups, *[len(SUITS)] * quartets]) for quartets in kept]
        return max((chances[each, mood] for each in hands), default=0)

    wins = hand.by_cards_played(group, if_it_wins)
    safe, bold = (1 - experts.by_cards_played(held, partial(if_it_loses, mood)) for mood in ("safe", "bold"))
    if leader == "rival":
        answers = safe_mixes(Round((hand, experts), (group, held), 1))
        return 1 - tested(answers, *sides((wins, safe), 1)).chance
    played, (sober, rival) = Round((experts, hand), (held, group), 0), sides((safe, wins), 0)
    if leader == "safe":
        return 1 - tested(safe_mixes(played), sober, rival).chance
    own, _ = sides((bold, wins), 0)
    own.worth[ANSWERED] = sober.worth[ANSWERED]
    return max(1 - tested(bold_mixes(played, habits), own, rival).chance for habits in HABITS)


def chance_with(hand: Hand, leader: Leader, chances: Chances) -> float:
    if not hand.rivals.groups:
        return 0
    if len((hand if leader == "rival" else hand.rivals).groups) == 1:
        return float(leader == "rival")
    groups = set(hand.groups) if leader == "rival" else {trained_leads()[hand.rivals].claim[1]}
    return max(best_reply(hand, leader, group, chances) for group in groups)


def ceilings() -> Chances:
    """Value iteration, up from nothing."""
    chances: Chances = defaultdict(float)
    leaders: list[Leader] = ["rival", "safe", "bold"]
    while True:
        better = {state: chance_with(*state, chances) for state in product(hands_of_ending(0), leaders)}
        if all(chance < chances[state] + _SETTLED for state, chance in better.items()):
            return better
        chances |= better


def main() -> None:
    most: dict[Leader, float] = defaultdict(float)
    for (hand, leader), chance in ceilings().items():
        if len(hand.groups) == ENDING:
            most[leader] = max(most[leader], chance)
    print(f"It wins at most {most['rival']:.1%} if it leads the ending, and {most['bold']:.1%} if not")


if __name__ == "__main__":
    main()
