from importlib import import_module

from django.apps import apps

from games.matches.models import Seat
from games.matches.play.finish import abort
from games.matches.setup.seating import open_table
from tests.tables import start_match


def test_the_migration_files_old_matches_as_new_ones_are_filed(ana, luis, make_user, resigned_by):
    resigned_by(luis, [ana, luis], "mentiroso")
    for teams in (True, False):
        abort(match_id=start_match([ana, luis, make_user()], bots=["casual"], options={"teams": teams}).id)
    abort(match_id=open_table(host=ana, game="escoba").id)
    start_match([ana, luis])
    seats = Seat.objects.order_by("match__created_at", "number").values_list("side", "ended_at")
    filed = list(seats.all())
    assert [side for side, _ in filed] == [0, 1, 0, 1, 0, 1, 0, 1, 2, 3, None, None, None]
    Seat.objects.update(side=None, ended_at=None)
    import_module("games.matches.migrations.0004_seat_history").file_past_seats(apps, None)
    assert list(seats.all()) == filed
