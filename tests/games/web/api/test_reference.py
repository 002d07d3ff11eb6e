"""The API's documents, held to what the site really sends and takes."""

import json
import re

import pytest

from games.matches.output.records import record_of
from games.matches.output.state import current_state
from games.matches.play.leaving import resign
from games.matches.setup.seating import open_table
from games.rules.catalog import GAMES
from games.web.api.schemas import socket
from games.web.api.schemas.record import Record
from games.web.api.schemas.state import State
from games.web.table import protocol
from tests.tables import fresh, play_turn, start_match

pytestmark = pytest.mark.django_db


def assert_described(model, message):
    """An undocumented key is lost on the way through the model."""
    assert (
        model.model_validate_json(json.dumps(message), strict=True).model_dump(exclude_unset=True) == message
    )


@pytest.mark.parametrize("game", GAMES)
def test_every_key_of_a_whole_hand_and_its_record_is_described(game, make_user):
    ana, luis = make_user(), make_user(is_bot=True)
    assert_described(State, current_state(open_table(host=ana, game=game), ana.pk))
    match = start_match([ana, luis], game, ranked=True)
    while not match.is_over and match.position.hand_number == 1:
        before = match.version
        play_turn(match)
        match = fresh(match)
        assert_described(State, current_state(match, ana.pk, since=before))
    if not match.is_over:
        resign(match_id=match.pk, user_id=luis.pk)
        match = fresh(match)
    assert_described(State, current_state(match, None))
    assert_described(Record, record_of(match))


def test_the_socket_takes_the_messages_that_are_described():
    messages = [model.model_json_schema()["properties"]["type"]["const"] for model in socket.MESSAGES["send"]]
    read = {type(protocol.read(json.dumps({"type": kind, "version": 1}))) for kind in messages}
    assert read == set(protocol.Message.__args__) - {protocol.Chat}


def test_the_openapi_document_is_whole(client):
    answer = client.get("/api/v1/openapi.json")
    document = answer.json()
    assert set(re.findall(r'"#/components/schemas/(\w+)"', answer.text)) == set(
        document["components"]["schemas"]
    )
    state = document["paths"]["/api/v1/matches/{match_id}"]["get"]
    assert state["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].endswith("/State")
    assert state["operationId"] == "games_api_routes_state"
    assert state["security"] == [{"Token": []}, {}]
    assert document["x-socket"]["path"] == "/ws/matches/{match_id}/"


def test_the_page_is_translated_and_its_links_stay_on_the_site(client):
    page = client.get("/api/", headers={"Accept-Language": "es"}).text
    assert "El asiento que ha repartido." in page
    assert "Solo las que esperan tu jugada" in page
    assert "<code>/api/v1/matches/{match_id}/join</code>" in page
    links = re.findall(r'(?:href|src)="([^"]*)"', page)
    assert all(re.match(r"#|/(?!/)", link) for link in links)
    assert {link[1:] for link in links if link[0] == "#"} <= set(re.findall(r' id="([^"]*)"', page))
