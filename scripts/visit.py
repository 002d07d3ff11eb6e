"""Use a running site from outside, in Spanish, and compare what it serves with what the checkout holds."""

import html
import json
import re
from pathlib import Path
from typing import Any

import httpx
from babel.messages.pofile import read_po
from websockets.sync.client import ClientConnection, connect

SPANISH = {"Accept-Language": "es"}
MAX_MESSAGES = 5000
PATIENCE_SECONDS = 30


class Failed(Exception):
    """The site did not do what an installed site must."""


def require(condition: object, failure: str) -> None:
    if not condition:
        raise Failed(failure)


def visit(url: str, *, token: str, checkout: Path) -> None:
    headers = SPANISH | {"Authorization": f"Bearer {token}"}
    with httpx.Client(base_url=url, headers=headers, timeout=PATIENCE_SECONDS, trust_env=False) as site:
        made = site.post("/api/v1/matches", json={"game": "escoba", "bots": ["casual"]})
        require(made.status_code == 201, f"opening a table answered {made.status_code}: {made.text}")
        match_id = made.json()["id"]
        address = f"{url.replace('http', 'ws', 1)}/ws/matches/{match_id}/"
        with connect(address, additional_headers=headers, proxy=None) as table:
            play(table)
            check_socket_error(table, checkout)
        record = get(site, f"/api/v1/matches/{match_id}/record").json()
        require(record["result"]["reason"] == "target", f"the match was not played out: {record['result']}")
        check_page(site, checkout)
        check_javascript_catalogue(site, checkout)
        check_static_files(site, checkout)


def get(site: httpx.Client, path: str) -> httpx.Response:
    response = site.get(path)
    require(response.status_code == 200, f"{path} answered {response.status_code}")
    return response


def receive(table: ClientConnection) -> Any:
    return json.loads(table.recv(PATIENCE_SECONDS))


def play(table: ClientConnection) -> None:
    table.send(json.dumps({"type": "ready", "cut": "k3J9"}))
    answered = None
    for _ in range(MAX_MESSAGES):
        state = receive(table)
        require(state["type"] != "error", f"the table refused a message: {state}")
        if state.get("result"):
            return
        if state.get("view") and state["view"]["legal"] and state["version"] != answered:
            answered = state["version"]
            table.send(json.dumps({"type": "move", "version": answered, "move": state["view"]["legal"][0]}))
    raise Failed("the match did not end")


def spanish(checkout: Path, domain: str) -> set[str]:
    """Our own translations. Django brings its own Spanish, which proves nothing about our build."""
    with (checkout / f"config/locale/es/LC_MESSAGES/{domain}.po").open("rb") as file:
        translated = [each for each in read_po(file) if each.id and each.string != each.id]
    return {
        each.string if isinstance(each.string, str) else each.string[0] for each in translated if each.string
    }


def check_socket_error(table: ClientConnection, checkout: Path) -> None:
    table.send(
        json.dumps({"type": "move", "version": 0, "move": {"type": "play", "card": "1o", "capture": []}})
    )
    while (answer := receive(table))["type"] != "error":
        pass
    require(answer["message"] in spanish(checkout, "django"), f"a socket error is not in Spanish: {answer}")


def check_page(site: httpx.Client, checkout: Path) -> None:
    texts = {html.unescape(text).strip() for text in re.findall(r">([^<>]+)<", get(site, "/").text)}
    sentences = {text for text in texts if text.count(" ") > 3}  # a word or two may be Django's as well
    require(sentences & spanish(checkout, "django"), "the home page is not in Spanish")


def check_javascript_catalogue(site: httpx.Client, checkout: Path) -> None:
    script = get(site, "/language/catalog.js").text
    wanted = spanish(checkout, "djangojs")
    require(wanted, "the checkout has no JavaScript translations to look for")
    missing = sorted(text for text in wanted if json.dumps(text) not in script)
    require(not missing, f"the JavaScript catalogue lacks {missing}")


def check_static_files(site: httpx.Client, checkout: Path) -> None:
    linked = re.findall(r'"((/static/\w+/)[^"]+)"', get(site, "/").text)
    require(linked, "the home page links no static file")
    for path, _ in linked:
        get(site, path)
    for folder in (*checkout.glob("*/static"), *checkout.glob("games/**/static")):
        for file in folder.rglob("[!.]*.*"):
            path = linked[0][1] + file.relative_to(folder).as_posix()
            source, served = file.read_bytes(), get(site, path).content
            if file.suffix == ".css" and b"@import" in source:
                require(b"@import" not in served, f"{path} has imports that were not joined")
            else:
                require(served == source, f"{path} differs from {file}")
