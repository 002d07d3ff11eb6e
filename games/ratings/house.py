"""The house bots' fixed ratings, which anchor each ladder's scale. docs/ratings.md says how they were set."""

from collections.abc import Mapping

from games.ratings.maths import Skill

# Each result keeps the figure that it used, so changing one never alters the past.
_RATINGS: Mapping[str, Mapping[str, int]] = {
    "escoba-2": {"random": 910, "casual": 1500, "strong": 1720, "expert": 1850},
    "escoba-multi": {"random": 1000, "casual": 1500, "strong": 1670, "expert": 1770},
    "escoba-pairs": {"random": 1150, "casual": 1500, "strong": 1580, "expert": 1650},
    "mentiroso": {"random": 1020, "casual": 1500, "strong": 1540, "expert": 1600},
}
_SIGMA = 50


def bot_skill(ladder: str, level: str) -> Skill:
    return Skill(_RATINGS[ladder][level], _SIGMA)
