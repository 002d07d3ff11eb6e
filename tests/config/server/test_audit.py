import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from games.matches.models import Match, Move, Seat
from games.ratings.models import Rating, RatingChange, Result
from tests.tables import play_out, play_turn, start_match


@pytest.fixture
def finished(db, make_user):
    users = [make_user(), make_user()]
    play_turn(start_match(users))
    return play_out(start_match(users, "mentiroso", ranked=True))


def test_untouched_matches_pass(finished, capsys):
    call_command("audit")
    assert "Matches checked: 2" in capsys.readouterr().out


@pytest.mark.parametrize(
    "alter",
    [
        lambda match: Move.objects.filter(match=match, version=3).update(move={"type": "challenge"}),
        lambda match: Move.objects.filter(match=match, version=3).update(events=[]),
        lambda match: Move.objects.filter(match=match, version=match.version).delete(),
        lambda match: Move.objects.exclude(match=match).update(move=7),
        lambda match: Match.objects.filter(pk=match.pk).update(seed="00" * 32),
        lambda match: Match.objects.filter(pk=match.pk).update(result={**match.result, "places": [1, 1]}),
        lambda match: Seat.objects.filter(match=match).update(place=1),
        lambda match: Rating.objects.update(mu=F("mu") + 1),
        lambda match: (
            RatingChange.objects.all().delete(),
            Result.objects.all().delete(),
            Rating.objects.all().delete(),
        ),
    ],
)
def test_anything_altered_fails(finished, alter):
    alter(finished)
    with pytest.raises(CommandError, match="Problems found"):
        call_command("audit")
