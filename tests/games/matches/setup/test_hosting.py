import pytest

from accounts.models import Block
from common.refusals import Refusal
from games.matches.setup import hosting, seating
from tests.tables import fresh

pytestmark = pytest.mark.django_db


def names(match):
    return [seat and seat.name for seat in fresh(match).chairs]


def test_the_host_chooses_a_partner_and_fills_up_with_bots(make_user):
    ana, luis = make_user("ana"), make_user("luis")
    table = seating.open_table(host=ana, game="escoba", options={"seats": 4, "teams": True})
    seating.join(match_id=table.id, user=luis)

    hosting.swap_seats(match_id=table.id, user=ana, first=0, second=1)
    assert names(table) == ["luis", "ana", None, None]
    hosting.swap_seats(match_id=table.id, user=ana, first=3, second=0)
    hosting.swap_seats(match_id=table.id, user=ana, first=1, second=1)
    hosting.fill_with_bots(match_id=table.id, user=ana, level="casual")

    assert names(table) == ["casual", "ana", "casual", "luis"]
    assert fresh(table).status == "starting"
    hosting.swap_seats(match_id=table.id, user=ana, first=2, second=3)
    assert names(table) == ["casual", "ana", "luis", "casual"]
    seating.get_ready(match_id=table.id, user_id=ana.pk, cut="")
    with pytest.raises(Refusal, match="full"):
        hosting.swap_seats(match_id=table.id, user=ana, first=0, second=1)


def test_nobody_else_arranges_a_table_and_nobody_a_ranked_one(make_user):
    ana = make_user()
    casual, ranked = (seating.open_table(host=ana, game="escoba", ranked=ranked) for ranked in (False, True))
    for table, user in ((casual, make_user()), (ranked, ana)):
        with pytest.raises(Refusal, match="Only the host"):
            hosting.fill_with_bots(match_id=table.id, user=user, level="casual")
        with pytest.raises(Refusal, match="Only the host"):
            hosting.swap_seats(match_id=table.id, user=user, first=0, second=1)


def test_an_unknown_seat_or_bot_is_refused(make_user):
    ana = make_user("ana")
    table = seating.open_table(host=ana, game="escoba")
    for seat in (-1, 2):
        with pytest.raises(Refusal, match="no such seat"):
            hosting.swap_seats(match_id=table.id, user=ana, first=0, second=seat)
    with pytest.raises(Refusal, match="A bot must be"):
        hosting.fill_with_bots(match_id=table.id, user=ana, level="oracle")
    assert names(table) == ["ana", None]


def test_a_block_keeps_either_from_the_others_table(make_user):
    ana, luis = make_user(), make_user()
    Block.objects.create(blocker=ana, blocked=luis)
    for host, newcomer in ((ana, luis), (luis, ana)):
        with pytest.raises(Refusal, match="block"):
            seating.join(match_id=seating.open_table(host=host, game="escoba").id, user=newcomer)
