import pytest
from django.urls import reverse

from common.previews.drawing import png_of
from games.matches.output import previews
from games.matches.play.leaving import resign
from tests.previews import png_at, tags_of, telling_nothing
from tests.tables import fresh, play_out, start_match

pytestmark = pytest.mark.django_db

PAGES = ("table:match", "replay:match", "replay:deal")


def resigned(make_user, **table):
    match = start_match([make_user("luis"), make_user("Begoña")], **table)
    resign(match_id=match.pk, user_id=match.seated[0].user_id)
    return fresh(match)


def test_each_page_of_a_finished_match_has_its_result(make_user):
    match = resigned(make_user)
    picture = previews.picture_of(match)
    assert (picture.title, picture.notes) == ("Begoña wins", ("luis: Resigned",))
    for view in PAGES:
        tags = tags_of(reverse(view, args=[match.pk]))
        assert tags["title"] == "Begoña · luis"
        assert png_at(tags["image"]) == png_of(picture)


def test_pairs_share_a_row_with_their_score(make_user):
    match = start_match(
        [make_user(name) for name in ("ana", "bea", "eva", "ona")],
        options={"seats": 4, "teams": True, "target": 1},
    )
    play_out(match)
    match = fresh(match)
    sides = zip(
        match.result["places"], ["ana / eva", "bea / ona"], map(str, match.result["scores"]), strict=True
    )
    picture = previews.picture_of(match)
    assert list(picture.rows) == sorted(sides)
    assert picture.title == f"{picture.rows[0].name} win"


def test_a_private_match_tells_nothing_even_through_its_own_player(make_user, client):
    match = resigned(make_user, private=True)
    client.force_login(match.seated[0].user)
    for path in (reverse(view, args=[match.pk]) for view in PAGES):
        assert tags_of(path, client) == telling_nothing(path)
    assert client.get(reverse("replay:preview", args=[match.pk])).status_code == 404


def test_a_match_in_play_has_only_its_terms_and_no_key(make_user, client):
    match = start_match([make_user(), make_user()])
    path = match.get_absolute_url()
    terms = {"title": "Escoba", "description": "Escoba · 2 players · Points: 21"}
    assert tags_of(f"{path}?key=secret") == telling_nothing(path) | terms
    assert client.get(reverse("replay:preview", args=[match.pk])).status_code == 404
