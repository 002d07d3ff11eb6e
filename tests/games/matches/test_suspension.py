from accounts.moderation.suspension import suspend
from games.matches.output.state import current_state
from games.matches.setup import seating
from games.ratings.models import Result
from tests.tables import fresh, start_match


def test_a_suspension_calls_off_the_users_matches_unrated_and_says_why(users):
    ana, luis, marta, pepe = users
    playing, others = start_match([ana, luis], ranked=True), start_match([marta, pepe], ranked=True)
    hosted = seating.open_table(host=luis, game="escoba")

    suspend(luis)

    assert [fresh(match).status for match in (playing, hosted, others)] == ["aborted", "aborted", "playing"]
    assert current_state(fresh(playing), None)["called_off"] == {"cause": "suspended", "seats": [1]}
    assert not Result.objects.exists()


def test_anothers_table_that_is_not_dealt_only_loses_the_suspended_player(users):
    match = seating.open_table(host=users[0], game="escoba")
    seating.join(match_id=match.id, user=users[1])
    suspend(users[1])
    assert (fresh(match).status, fresh(match).chairs[1]) == ("open", None)


def test_voiding_a_ranked_match_that_is_being_played_calls_it_off(users, admin_client):
    ranked, casual = start_match(users[:2], ranked=True), start_match(users[2:])
    chosen = {"action": "void_matches", "_selected_action": [ranked.pk, casual.pk]}
    page = admin_client.post("/admin/matches/match/", chosen, follow=True)
    assert (fresh(ranked).status, fresh(casual).status) == ("aborted", "playing")
    assert "called off, unrated: 1" in page.text
