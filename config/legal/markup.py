"""A legal text is plain text, with marks for headings, lists and the parts that the site writes."""

from dataclasses import dataclass
from itertools import groupby

#: On a line of its own, each stands for a part that stays up to date whatever the text around it says.
PARTS = {"{responsible}": "responsible", "{data}": "data", "{cookies}": "cookies"}


@dataclass(frozen=True)
class Block:
    #: "heading", "list", "paragraph", or one of the parts.
    kind: str
    lines: list[str]


def blocks_of(text: str) -> list[Block]:
    marked = groupby((_marked(line.strip()) for line in text.splitlines()), key=lambda pair: pair[0])
    return [Block(kind, [line for _, line in lines]) for kind, lines in marked if kind]


def _marked(line: str) -> tuple[str, str]:
    if line.lower() in PARTS:
        return PARTS[line.lower()], ""
    if line.startswith("#") and (heading := line.lstrip("#")).startswith(" "):
        return "heading", heading.strip()
    if line.startswith(("- ", "* ", "• ")):
        return "list", line[2:].strip()
    return "paragraph" if line else "", line
