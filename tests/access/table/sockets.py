from dataclasses import dataclass

from tests.access.rows import EVERYONE, LOGGED_IN, NOBODY, OTHER, PLAYER, PROGRAM

#: Anyone may connect to a table. The other route refuses everyone.
SOCKETS = {"ws/matches/<slug:match_id>/": EVERYONE, "ws/page/": EVERYONE, "": NOBODY}


@dataclass(frozen=True)
class Message:
    """The player and the other player sit at the table, with a third. The move is the player's."""

    type: str
    who: set[str]
    #: The proof that it worked: what it changes, or the type of the answer.
    changes: str = ""
    answer: str = ""


MESSAGES = [
    Message("ping", EVERYONE, answer="pong"),
    Message("ready", PLAYER | PROGRAM | OTHER, changes="seats"),
    Message("move", PLAYER | PROGRAM, changes="moves"),
    Message("resign", PLAYER | PROGRAM | OTHER, changes="seats"),
    # The player's seat was lost to timeouts.
    Message("reclaim", PLAYER | PROGRAM, changes="seats"),
    Message("listen", EVERYONE, answer="chat_log"),
    Message("say", LOGGED_IN | PROGRAM, changes="lines"),
    # At a slow table, where the third has said something.
    Message("read", PLAYER | PROGRAM | OTHER, changes="bookmarks"),
    Message("block", LOGGED_IN | PROGRAM, changes="blocks"),
    # Only the player has blocked the third.
    Message("unblock", PLAYER | PROGRAM, changes="blocks"),
    Message("report", LOGGED_IN | PROGRAM, changes="reports"),
]
