"""A player's figures in Mentiroso. An automatic play or challenge is nobody's."""

from collections import Counter
from collections.abc import Iterable

from games.rules.game import Statistic, Step
from games.rules.mentiroso.claims import is_true
from games.rules.mentiroso.position import MentirosoOptions
from games.rules.wording import gettext_noop

STATISTICS = (
    Statistic(gettext_noop("Plays that were lies"), "lies", "plays"),
    Statistic(gettext_noop("Lies that were caught"), "caught", "lies"),
    Statistic(gettext_noop("Challenges that were right"), "right_challenges", "challenges"),
)


def tally(options: MentirosoOptions, steps: Iterable[tuple[Step, bool]]) -> list[Counter[str]]:
    counts = [Counter[str]() for _ in range(options.seats)]
    last_play_was_own_lie = False
    for step, auto in steps:
        for event in step.events:
            seen = event.seen_by(event.public.get("seat"))
            if seen["type"] == "play":
                lied = not all(is_true(card, seen["claim"]) for card in seen["cards"])
                last_play_was_own_lie = lied and not auto
                if not auto:
                    counts[seen["seat"]] += Counter(plays=1, lies=int(lied))
            elif seen["type"] == "reveal":
                if last_play_was_own_lie:
                    counts[seen["seat"]]["caught"] += 1
                if seen["challenger"] is not None and not auto:
                    right = not seen["truthful"]
                    counts[seen["challenger"]] += Counter(challenges=1, right_challenges=int(right))
    return counts
