"""The two formats of the log, and what neither may hold."""

import json
import logging
import re
from datetime import UTC, datetime

# Errors quote whatever they were handed, in our code and in libraries, so the text is cleaned on its way out.
_SECRETS = re.compile(
    r"""
    \btapete_[\w-]{43}                                        # an API token
    | (?P<link>/(?:reset/key|report|join|personal)/)[^/\s'"]+ # a link that works as a password
    | (?P<user>://[^/\s:@]*:)[^/\s]+(?=@)                     # the password in a service's URL
    | (?P<row>^(?:DETAIL|CONTEXT|LINE\ \d+):\ ).+             # PostgreSQL quoting a row or a statement
    | \b[0-9a-f]{64}\b                                        # a match's seed
    | (?<![\w%-])(?:(?:1[0-2]|[1-9])[oceb]|j[1-4])(?![\w-])   # a card
    """,
    re.VERBOSE | re.MULTILINE,
)


def scrub(text: str) -> str:
    return _SECRETS.sub(lambda found: f"{found['link'] or found['user'] or found['row'] or ''}***", text)


class PlainFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("{asctime} {levelname} {name}: {message}", style="{")

    def format(self, record: logging.LogRecord) -> str:
        return scrub(super().format(record))


class JsonFormatter(logging.Formatter):
    """Of a record's extras it writes only `fields`: libraries attach whole requests and task arguments."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        return json.dumps({key: scrub(it) if isinstance(it, str) else it for key, it in line.items()})
