"""What a page is told of a feed. docs/protocol.md describes it."""

from common.feeds import Rendering
from games.matches.output.publishing import encode

#: New lines, and runs of the old ones as their start and count.
Patch = list[str | list[int]]

MIN_CHARACTERS_TO_PATCH = 1000
PONG = encode({"type": "pong"})


def ended(address: str) -> str:
    return _message(address, ended=True)


def still_current(address: str, digest: str) -> str:
    return _message(address, digest=digest)


def replaced(address: str, sent: Rendering | None, new: Rendering) -> str:
    """`sent` is the last that this socket carried."""
    if sent and len(new.html) >= MIN_CHARACTERS_TO_PATCH:
        return _message(address, digest=new.digest, patch=patch(sent.html, new.html))
    return _message(address, digest=new.digest, html=new.html)


def patch(before: str, after: str) -> Patch:
    """In one pass: difflib takes seconds over the repeated lines of a long table."""
    old = before.split("\n")
    places = {line: place for place, line in reversed(list(enumerate(old)))}
    steps: Patch = []
    for line in after.split("\n"):
        run = steps[-1] if steps else None
        if isinstance(run, list) and old[sum(run) : sum(run) + 1] == [line]:
            run[1] += 1
        else:
            steps.append([places[line], 1] if line in places else line)
    return steps


def _message(address: str, **fields: object) -> str:
    return encode({"type": "feed", "feed": address, **fields})
