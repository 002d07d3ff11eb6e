import pytest

from tournaments.formats import catalog
from tournaments.formats.snapshot import Format, Plan


@pytest.mark.parametrize("system", Format)
def test_every_format_takes_the_largest_field_and_no_more(system):
    catalog.check(Plan(format=system), 512)
    for entrants in (1, 513):
        with pytest.raises(catalog.BadPlan, match="from 2 to 512 entrants"):
            catalog.check(Plan(format=system), entrants)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"format": Format.LIVES, "table_size": 3}, "three or more"),
        ({"format": Format.ROUND_ROBIN, "table_size": 4}, "three or more"),
        ({"format": Format.LIVES, "lives": 0}, "1 to 10 lives"),
        ({"rounds": 0}, "1 to 30 rounds"),
        ({"rounds": 31}, "1 to 30 rounds"),
        ({"place_points": (3, 1, 0)}, "each of the 2 places"),
        ({"place_points": (float("nan"), 0)}, "0 to 1000 points"),
        ({"place_points": (1, -1)}, "0 to 1000 points"),
        ({"place_points": (1, 1)}, "must go down"),
        ({"place_points": (3, 0, 1), "table_size": 3}, "must go down"),
    ],
)
def test_a_plan_that_cannot_be_played_says_why(fields, message):
    with pytest.raises(catalog.BadPlan, match=message):
        catalog.check(Plan(**{"format": Format.SWISS, **fields}), 8)
