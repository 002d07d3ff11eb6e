"""Plays one match. Usage: TAPETE_TOKEN=... python example_bot.py SITE (GAME [LEVEL] | MATCH_ID)"""

import json
import os
import secrets
import sys
from typing import Any
from urllib.request import Request, urlopen

from websockets.sync.client import connect

Json = dict[str, Any]
HEADERS = {"Authorization": f"Bearer {os.environ['TAPETE_TOKEN']}"}


def choose(view: Json) -> Any:
    """Your bot goes here. This one grabs cards in Escoba, and never lies in Mentiroso."""
    if view["game"] == "escoba":
        return max(view["legal"], key=lambda move: len(move["capture"]))
    if "discard" in view["actions"]:
        return {"type": "discard", "ranks": view["quartets"]}
    ranks = [int(card[:-1]) for card in view["hand"] if card[0] != "j"]
    claim = view["claim"] or secrets.choice(ranks or [1])
    cards = [card for card in view["hand"] if card[0] == "j" or int(card[:-1]) == claim]
    return {"type": "play", "cards": cards[:3], "claim": claim} if cards else {"type": "challenge"}


def post(url: str, body: Json) -> Any:
    with urlopen(Request(url, json.dumps(body).encode(), HEADERS), timeout=30) as answer:
        return json.load(answer)


def play(site: str, what: str, level: str = "casual") -> None:
    if what in ("escoba", "mentiroso"):
        match_id = post(f"{site}/api/v1/matches", {"game": what, "bots": [level]})["id"]
    else:
        match_id = post(f"{site}/api/v1/matches/{what}/join", {})["id"]
    print(f"Watch at {site}/matches/{match_id}/", flush=True)
    answered = None  # A version can come twice, when only a clock or a player has changed.
    with connect(f"ws{site.removeprefix('http')}/ws/matches/{match_id}/", additional_headers=HEADERS) as ws:
        for message in map(json.loads, ws):
            if message["type"] == "error":
                print(message["message"], file=sys.stderr)
            if message["type"] != "state" or message["version"] == answered:
                continue
            answered = message["version"]
            if message["result"]:
                print(json.dumps(message["result"]))
                return
            if message["status"] == "starting":
                ws.send(json.dumps({"type": "ready", "cut": secrets.token_hex(16)}))
            elif message["view"] and message["view"]["turn"] == message["seat"]:
                ws.send(json.dumps({"type": "move", "version": answered, "move": choose(message["view"])}))


if __name__ == "__main__":
    play(sys.argv[1].rstrip("/"), *sys.argv[2:])
