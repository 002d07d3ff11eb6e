import re

from games.matches.models import MatchTarget
from games.web.matchmaking.models import Ticket


def test_a_leaderboard_leads_into_its_own_queue_while_there_is_one(player):
    ana, board = player(), "/leaderboards/?ladder=mentiroso"
    button = r'action="([^"]+)">(?:(?!</form>).)*name="ladder" value="([^"]+)">Play ranked'
    action, ladder = re.search(button, ana.get(board).text, re.DOTALL).groups()
    ana.post(action, {"ladder": ladder})
    assert Ticket.objects.get().ladder == "mentiroso"

    MatchTarget.objects.filter(game="mentiroso").update(ranked=False)
    assert "Play ranked" not in ana.get(board).text


def test_a_challenge_can_be_ranked_only_in_a_game_with_a_ranked_target(player):
    ana = player()
    MatchTarget.objects.update(ranked_slow=False)
    MatchTarget.objects.filter(game="mentiroso").update(ranked=False)
    assert re.search(r'value="ranked"[^>]* data-goes-with="escoba/live"', ana.get("/ranked/challenge/").text)
    MatchTarget.objects.update(ranked=False)
    assert 'value="ranked"' not in ana.get("/ranked/challenge/").text
