"""Compares what the clients were told with what is stored, once all play has ended."""

from collections import Counter
from io import StringIO

from django.core.management import call_command

from games.matches.models import Match, Move, Seat
from games.ratings.models import Rating, RatingChange
from tournaments.models import Table, Tournament


def check(clients):
    """Returns what was checked, in words."""
    matches = Match.objects.in_bulk({client.match_id for client in clients})
    for client in clients:
        _check_client(client, matches[client.match_id])
    automatic = Move.objects.filter(match__in=matches, auto=True)
    assert not automatic.exists(), f"People lost on time: {list(automatic)}"
    rated = _check_ratings()
    _check_tournaments()
    call_command("audit", stdout=StringIO())
    moves = sum(len(client.acknowledged) for client in clients)
    return (
        f"{moves} acknowledged moves, {len(matches)} matches, {rated} of them rated, "
        f"tournaments: {Tournament.objects.count()}"
    )


def _check_client(client, match):
    assert match.result["reason"] == "target", f"{match} was cut short: {match.result}"
    assert (client.version, client.state["result"]) == (match.version, match.result), f"{client}: another end"
    moves = match.moves.filter(seat=client.state["seat"]).values_list("version", "move")
    told = sorted((version, match.rules.parse_move(move)) for version, move in client.acknowledged.items())
    assert list(moves) == told, f"{client} had {told} acknowledged, but {list(moves)} are stored"


def _check_ratings():
    seats = Seat.objects.filter(match__ranked=True, match__status="finished")
    changes = RatingChange.objects.values_list("result__key", "seat")
    assert sorted(changes) == sorted(seats.values_list("match", "number")), "Not one rating change a seat"
    played = Counter(seats.exclude(user=None).values_list("user", flat=True))
    assert played, "No ranked match was played"
    assert dict(Rating.objects.values_list("user", "matches")) == played, "A rating miscounts its matches"
    return seats.values("match").distinct().count()


def _check_tournaments():
    assert Tournament.objects.exists(), "No tournament was held"
    for tournament in Tournament.objects.all():
        assert not tournament.entrants.filter(final_place=None).exists(), f"{tournament.pk} lacks a place"
        tables = Table.objects.filter(round__tournament=tournament)
        played = tables.filter(match__result__reason="target")
        assert tables.count() == played.count() == 4, f"{tournament.pk} is not two rounds of two matches"
    assert Match.objects.filter(is_fixture=True).count() == Table.objects.count(), "A table had two matches"
