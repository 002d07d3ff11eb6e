import json

import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from accounts.tokens import issue_token
from games.matches.models import Match
from tests.fuzz.damage import check_wording, damaged_json, each_replacement, noise, spliced, written
from tests.fuzz.effort import TIMES, tries
from tests.undoing import undone

CLOCK = {"turn": 30, "reserve": 60}
VALID = [
    {
        "game": "escoba",
        "options": {"seats": 4, "teams": True, "target": 21},
        "bots": ["casual"],
        "clock": CLOCK,
    },
    {"game": "mentiroso", "options": {"seats": 3, "pack": 48, "jokers": True}, "bots": ["random", "expert"]},
]
WORDS = ("escoba", "mentiroso", "scoring", "sevens", "target", "strong", "clock", "body", 40, 600)
REFUSALS = {(413, "too_large"), *((400, f"bad_{part}") for part in ("request", "options", "bots", "clock"))}

bodies = st.one_of(
    *(damaged_json(each, words=WORDS).map(str.encode) for each in VALID),
    spliced(written(VALID[0]).encode(), noise),
)
content_types = st.sampled_from(
    ["application/json"] * 6
    + ["application/json; charset=utf-16", "application/x-www-form-urlencoded", "multipart/form-data", ""]
)


def check_is_as_asked(state, asked):
    assert state["game"] == asked["game"]
    assert (asked.get("options") or {}).items() <= state["options"].items()
    assert [seat.bot for seat in Match.objects.get().seated if seat.bot] == (asked.get("bots") or [])
    for name in CLOCK:
        assert (asked.get("clock") or {}).get(name) in (None, state["clock"][name])


@pytest.mark.django_db
def test_a_new_match_is_made_or_refused_with_a_code(make_user):
    program = Client(headers={"Authorization": f"Bearer {issue_token(make_user())}"})

    def post(body, content_type):
        with undone():
            answer = program.generic("POST", "/api/v1/matches", body, content_type)
            if answer.status_code == 201:
                check_is_as_asked(
                    program.get(f"/api/v1/matches/{answer.json()['id']}").json(), json.loads(body)
                )
            else:
                assert set(answer.json()) == {"code", "message"}
                assert (answer.status_code, answer.json()["code"]) in REFUSALS
                check_wording(answer.json()["message"])
                assert not Match.objects.exists()
        return answer.status_code

    @tries(100)
    @given(bodies, content_types)
    def fuzz(body, content_type):
        post(body, content_type)

    assert [post(written(each), "application/json") for each in VALID] == [201, 201]
    fuzz()
    for body in each_replacement(VALID[0]) if TIMES else ():
        post(body, "application/json")
