"""Published seedings and counts. They are not ours to copy, so they are read from beside the checkout."""

from tests.tournaments.formats.knockouts import played_out
from tests.tournaments.formats.playing import event_with
from tournaments.formats.bracket import Part, Title, brackets, group_standings
from tournaments.formats.catalog import next_round
from tournaments.formats.snapshot import Format


def test_knockout_seeding_agrees(cases):
    assert cases["knockout_seeding"]["order"]
    for size, order in cases["knockout_seeding"]["order"].items():
        tables = next_round(event_with(Format.KNOCKOUT, int(size))).tables
        assert [entrant for table in tables for entrant in table.entrants] == order


def test_snake_groups_agree(cases):
    assert cases["snake_groups"]["cases"]
    for case in cases["snake_groups"]["cases"]:
        event = event_with(
            Format.GROUPS_KNOCKOUT, case["entrants"], group_size=len(case["groups"][0]), advancing=1
        )
        assert [[row.entrant for row in rows] for rows in group_standings(event).values()] == case["groups"]


def test_elimination_counts_agree(cases):
    assert cases["elimination_counts"]["cases"]
    for case in cases["elimination_counts"]["cases"]:
        kind = Format.KNOCKOUT if case["format"] == "single" else Format.DOUBLE_KNOCKOUT
        event = event_with(kind, case["entrants"], third_place=case.get("third_place", False))
        if case.get("reset") is False:
            # The favourite wins the first final, so there is no reset.
            event = played_out(event)
        columns = {bracket.part: bracket.columns for bracket in brackets(event)}
        found = {
            "matches": sum(len(column.boxes) for each in columns.values() for column in each),
            "reset": any(column.title is Title.RESET for column in columns.get(Part.GRAND_FINAL, ())),
            "rounds": len(columns.get(Part.MAIN, ())),
            "winners_rounds": len(columns.get(Part.WINNERS, ())),
            "losers_rounds": len(columns.get(Part.LOSERS, ())),
            "final_rounds": len(columns.get(Part.GRAND_FINAL, ())),
        }
        assert case | found == found | case
