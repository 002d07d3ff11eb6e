"""A program that plays on a running site, over real HTTP and real sockets."""

import json
import random

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from accounts.tokens import issue_token
from games.bots.levels import automatic_player
from tests.running_site import http


class Program:
    def __init__(self, site, user=None):
        self.site = site
        self.user = user
        self.headers = {"Authorization": f"Bearer {issue_token(user)}"} if user else {}

    def request(self, method, path, **arguments):
        url = f"{self.site.url}/api/v1/{path}"
        return http.request(method, url, headers=self.headers, **arguments)

    def create(self, game="escoba", **body):
        response = self.request("POST", "matches", json={"game": game, **body})
        assert response.status_code == 201, response.text
        return response.json()["id"]

    def join(self, match_id):
        self.request("POST", f"matches/{match_id}/join").raise_for_status()

    def state(self, match_id):
        return self.request("GET", f"matches/{match_id}").raise_for_status().json()

    def connect(self, match_id, **headers):
        return Socket(self.site, match_id, {**self.headers, **headers})


class Socket:
    def __init__(self, site, match_id, headers):
        url = f"ws://127.0.0.1:{site.port}/ws/matches/{match_id}/"
        self.connection = connect(url, additional_headers=headers, proxy=None, max_queue=None).__enter__()
        self.heard = []
        self.state = None
        self.receive()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.connection.recv(timeout=30))
        self.heard.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    def until(self, check):
        while not check(self.state):
            assert (message := self.receive())["type"] != "error", message
        return self.state

    def next_of_type(self, kind):
        while (message := self.receive())["type"] != kind:
            pass
        return message

    def last_words(self):
        """The last message before the server closes, and the close code."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return self.heard[-1], closed.rcvd.code

    def error(self):
        return self.next_of_type("error")["code"]

    @property
    def events(self):
        return [event for message in self.heard if message["type"] == "state" for event in message["events"]]

    @property
    def my_turn(self):
        return self.state["status"] == "playing" and self.state["view"]["turn"] == self.state["seat"]

    def sensible_move(self):
        return automatic_player(self.state["game"])(
            self.state["view"], [], random.Random(self.state["version"])
        )

    def move(self, move=None):
        """Make a move and wait until it is acknowledged."""
        version = self.state["version"]
        self.send(type="move", version=version, move=move or self.sensible_move())
        return self.until(lambda state: state["version"] > version)


def start(*sockets):
    for socket in sockets:
        socket.until(lambda state: state["status"] == "starting")
        socket.send(type="ready", cut="k3J9")
    for socket in sockets:
        socket.until(lambda state: state["status"] == "playing")


def whose_turn(*sockets):
    """Wait until all have heard the same and one of them is to move. None when the match is over."""
    while True:
        behind = min(sockets, key=lambda socket: socket.state["version"])
        if behind.state["version"] == max(socket.state["version"] for socket in sockets):
            if behind.state["result"]:
                return None
            if mover := next((socket for socket in sockets if socket.my_turn), None):
                return mover
        behind.receive()


def play_out(*sockets):
    while mover := whose_turn(*sockets):
        mover.move()
