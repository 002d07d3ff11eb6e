import re

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse

from common.refusals import Refusal
from games.matches.models import ClockPreset, MatchTarget
from games.matches.play import leaving
from games.matches.setup import seating
from tests.tables import fresh, start_match

MATCHES = "/admin/matches/match/"


def save_target(client, game, value, *flags):
    target = MatchTarget.objects.filter(game=game, value=value).first()
    url = (
        reverse("admin:matches_matchtarget_change", args=[target.pk])
        if target
        else "/admin/matches/matchtarget/add/"
    )
    return client.post(url, {"game": game, "value": value, **dict.fromkeys(flags, "on")})


def test_a_new_site_offers_the_usual_targets(db):
    assert list(MatchTarget.objects.filter(enabled=True).values_list("game", "value", "is_default")) == [
        ("escoba", 1, False),
        ("escoba", 11, False),
        ("escoba", 15, False),
        ("escoba", 21, True),
        ("mentiroso", 1, True),
        ("mentiroso", 3, False),
        ("mentiroso", 5, False),
    ]


def test_new_tables_follow_the_targets_at_once_and_old_ones_do_not_change(admin_client, users):
    old = start_match(users[:2])
    assert save_target(admin_client, "escoba", 11, "enabled", "is_default").status_code == 302
    assert seating.open_table(host=users[0], game="escoba").options["target"] == 11
    assert seating.open_table(host=users[0], game="mentiroso").options["target"] == 1
    with pytest.raises(Refusal, match="ranked match needs one of these targets: 21"):
        seating.open_table(host=users[0], game="escoba", options={"target": 11}, ranked=True)

    assert save_target(admin_client, "escoba", 21, "confirmed").status_code == 302
    with pytest.raises(Refusal, match="must be one of these: 1, 11, 15"):
        seating.open_table(host=users[0], game="escoba", options={"target": 21})
    assert fresh(old).options["target"] == 21


@pytest.mark.parametrize(("value", "flags"), [(21, ["is_default"]), (0, ["enabled"]), (1000, ["enabled"])])
def test_a_bad_target_is_explained_and_not_stored(admin_client, value, flags):
    assert save_target(admin_client, "escoba", value, *flags).context["errors"]
    enabled = MatchTarget.objects.filter(game="escoba").values_list("value", "enabled")
    assert dict(enabled) == dict.fromkeys([1, 11, 15, 21], True)


def test_new_tables_follow_the_default_clock(admin_client, users):
    form = {"turn_seconds": 15, "reserve_seconds": 5, "enabled": "on", "is_default": "on"}
    admin_client.post("/admin/matches/clockpreset/add/", form)
    match = seating.open_table(host=users[0], game="escoba")
    assert (match.turn_seconds, match.reserve_seconds) == (15, 5)
    assert ClockPreset.objects.filter(is_default=True).count() == 1


def test_staff_find_a_match_by_a_players_name(admin_client, users):
    match, _ = start_match(users[:2]), start_match(users[2:])
    assert list(admin_client.get(MATCHES, {"q": "luis"}).context["cl"].result_list) == [match]


def test_no_card_or_seed_of_a_live_match_is_shown_or_can_be_probed(admin_client, users):
    match = start_match(users[:2])
    for url in (MATCHES, f"{MATCHES}{match.id}/change/"):
        page = admin_client.get(url).text
        assert match.seed not in page
        assert not re.search(r"(&quot;|&#x27;|['\"])\d{1,2}[oceb]\1", page)
    for probe in ("seed__startswith", "state__icontains", "moves__events__icontains"):
        assert admin_client.get(MATCHES, {probe: "a"}).status_code == 400

    leaving.resign(match_id=match.id, user_id=users[0].pk)
    assert match.seed in admin_client.get(f"{MATCHES}{match.id}/change/").text


@pytest.mark.parametrize(("permission", "status"), [("change_match", "aborted"), ("view_match", "playing")])
def test_only_staff_who_may_change_matches_can_abort_one(client, make_user, users, permission, status):
    match = start_match(users[:2], ranked=True)
    staff = make_user(is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename__in=["view_match", permission]))
    client.force_login(staff)
    client.post(MATCHES, {"action": "abort_matches", "_selected_action": [match.id]})

    assert fresh(match).status == status
    assert not users[0].ratings.exists()


def test_even_a_match_that_the_rules_cannot_read_can_be_aborted(admin_client, users):
    match = start_match(users[:2])
    type(match).objects.update(state={"nonsense": 1})
    admin_client.post(MATCHES, {"action": "abort_matches", "_selected_action": [match.id]})
    assert fresh(match).status == "aborted"


@pytest.mark.parametrize("typed", ["alvaro", "álvaro", "ÁLVA", "luis Alvaro"])
def test_matches_are_found_by_a_name_whatever_its_case_and_accents(admin_client, users, make_user, typed):
    match, other = start_match([make_user("Álvaro"), users[1]]), start_match(users[:2])

    def found(words):
        return list(admin_client.get("/admin/matches/match/", {"q": words}).context["cl"].result_list)

    assert found(typed) == [match]
    assert found(other.pk) == [other]


@pytest.mark.parametrize(
    ("kept", "warning"), [({}, "leave the lobby"), ({"enabled": "on"}, "its ranked play would close")]
)
def test_staff_are_asked_before_a_games_last_target_goes(admin_client, kept, warning):
    last = MatchTarget.objects.get(game="escoba", value=21)
    MatchTarget.objects.filter(game="escoba").exclude(pk=last.pk).update(enabled=False)
    page, change = f"/admin/matches/matchtarget/{last.pk}/", {"game": "escoba", "value": 21, **kept}
    still_ranked = MatchTarget.objects.filter(pk=last.pk, enabled=True, ranked=True)

    asked = admin_client.post(f"{page}change/", change).text
    assert warning in asked
    assert 'type="checkbox" name="confirmed"' in asked
    assert "leave the lobby" in admin_client.get(f"{page}delete/").text
    assert still_ranked.exists()
    admin_client.post(f"{page}change/", change | {"confirmed": "on"})
    assert not still_ranked.exists()
