from games.rules.catalog import GAMES
from games.rules.tables import tables_of


def test_only_options_that_go_together_are_listed_and_the_default_comes_first():
    escoba = GAMES["escoba"]
    tables = tables_of(escoba)
    assert {(table["seats"], table["teams"]) for table in tables} == {
        (2, False),
        (3, False),
        (4, False),
        (4, True),
    }
    assert tables[0] | {"target": 21} == escoba.options(None)
