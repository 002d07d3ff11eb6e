"""The house bots' fixed ratings, which anchor each ladder's scale. docs/ratings.md says how they were set."""

from collections.abc import Mapping

from games.ratings.maths import Skill

# Each result keeps the figure that it used, so changing one never alters the past.
_RATINGS: Mapping[str, Mapping[str, int]] = {
    "escoba-2": {"random": 880, "casual": 1500},
    "escoba-multi": {"random": 980, "casual": 1500},
    "escoba-pairs": {"random": 1130, "casual": 1500},
    "mentiroso": {"random": 1040, "casual": 1500},
}
_SIGMA = 50


def bot_skill(ladder: str, level: str) -> Skill:
    return Skill(_RATINGS[ladder][level], _SIGMA)
