import re

import pytest

from tests.tournaments.building import add_entrant, make_tournament, open_tables
from tests.tournaments.desk.pages import at, logged_in
from tournaments.engine import rounds, start

pytestmark = pytest.mark.django_db

PAPERS = ("desk_by_table", "desk_by_name", "desk_slips")


def test_papers_name_a_pairs_players_once_and_in_natural_order():
    tournament = make_tournament(entrants=0, options={"seats": 4, "teams": True})
    for name in ("10", "2", "1"):
        add_entrant(tournament, (f"Ana {name}", f"Luis {name}"), name=name)
    add_entrant(tournament, ("Rosa", "Zoe"), name="Zoe y Rosa")
    start.start(tournament_id=tournament.pk)
    rounds.draw_next(tournament_id=tournament.pk)
    client = logged_in(tournament.organiser)
    pages = {paper: client.get(at(tournament, paper, 1)).text for paper in PAPERS}
    assert re.findall(r'<th scope="row">(\w+)', pages["desk_by_name"]) == ["1", "2", "10", "Zoe"]
    for page in pages.values():
        assert "(Ana 10 / Luis 10)" in page
        assert "Rosa / Zoe" not in page


@pytest.mark.parametrize(
    ("system", "played", "stage"),
    [("knockout", 1, "Semi-finals"), ("groups-knockout", 1, "Group B"), ("double-knockout", 1, "Losers")],
)
def test_the_papers_and_the_desk_name_the_stage(system, played, stage):
    tournament = make_tournament(system, 8, rounds_played=played)
    pages = [at(tournament, paper, played + 1) for paper in PAPERS]
    pages += [at(tournament, "desk"), at(tournament, "desk_table", open_tables(tournament)[-1].pk)]
    client = logged_in(tournament.organiser)
    assert [page for page in pages if stage not in client.get(page).text] == []
