import json
import os
import sys

import pytest

from accounts.tokens import issue_token
from games.matches.models import Match
from tests.clients import Program
from tests.processes import run
from tests.running_site import ROOT

EXAMPLE = ROOT / "docs" / "example_bot.py"


def test_it_is_under_sixty_lines():
    assert len(EXAMPLE.read_text().splitlines()) < 60


@pytest.mark.parametrize("what", ["escoba", "mentiroso", "a table's id"])
def test_it_plays_a_whole_match_on_a_real_site(what, site, make_user):
    user = make_user(is_bot=True)
    token = issue_token(user)
    if what == "a table's id":
        what = Program(site, user).create("mentiroso", options={"jokers": True}, bots=["random"])
    done = run(
        [sys.executable, EXAMPLE, site.url, what],
        env={**os.environ, "TAPETE_TOKEN": token, "no_proxy": "127.0.0.1"},
    )
    assert done.stderr == ""
    match = Match.objects.get(seats__user=user)
    assert json.loads(done.stdout.splitlines()[-1]) == match.result
    assert match.result["reason"] == "target"
    assert not match.moves.filter(auto=True).exists()
