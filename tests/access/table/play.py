from games.matches.play.changes import find
from games.matches.play.moves import choose_move
from tests.access.forms import new_table
from tests.access.rows import (
    ACCOUNTS,
    EVERYONE,
    GUEST,
    LOGGED_IN,
    NOBODY,
    OTHER,
    PLAYER,
    PROGRAM,
    VISITOR,
    get,
    post,
)

TABLES = [
    get("/play/escoba/", EVERYONE),
    post("/play/escoba/", EVERYONE, new_table, changes="LastChoices Match Seat"),
    get("/play/escoba/ranked/", ACCOUNTS),
    post("/play/escoba/ranked/", ACCOUNTS, new_table, changes="LastChoices Match Seat"),
    post("/play/escoba/bots/", EVERYONE, changes="Match Seat"),
    # A private match's link is all the permission there is. `World.secrets` keeps it off other pages.
    get("/matches/{live}/", EVERYONE),
    get("/matches/{open_private}/", EVERYONE),
    get("/matches/next/", NOBODY, refusal=302),
    post("/matches/{open}/join/", EVERYONE - PLAYER - OTHER, changes="Seat"),
    post("/matches/{open_private}/join/", EVERYONE - PLAYER, changes="Seat"),
    post("/matches/{open_ranked}/join/", ACCOUNTS, changes="Seat"),
    post("/matches/{open_rematch}/join/", PLAYER, changes="Seat"),
    post("/matches/{open_to_pest}/join/", EVERYONE - PLAYER, changes="Seat"),
    post("/matches/{live}/join/", NOBODY, refusal=302),
    post("/matches/{live}/guest/", VISITOR, changes="User"),
    post("/matches/{open}/leave/", PLAYER | OTHER, changes="Match", may_touch="Seat"),
    post("/matches/{live}/leave/", NOBODY, refusal=302),
    # The player is the host, and the other player only sits there.
    post("/matches/{open}/bots/", PLAYER, {"level": "casual"}, changes="Seat"),
    post("/matches/{open}/swap/", PLAYER, {"first": 0, "second": 1}, changes="Seat"),
    post("/matches/{against_bot}/hint/", PLAYER, shows='"move"'),
    post("/matches/{live}/hint/", NOBODY, refusal=403),
    post("/matches/{finished_private}/rematch/", PLAYER, changes="Match Seat"),
    post("/matches/{offering_rematch}/rematch/decline/", PLAYER, changes="Match"),
    get("/matches/{finished_private}/rematch/terms/", EVERYONE),
    post("/matches/{live}/rematch/", NOBODY, refusal=302),
]

AFTERWARDS = [
    get("/matches/{finished_private}/replay/", EVERYONE),
    get("/matches/{finished}/replay/hands/1/?seat=0", EVERYONE, shows="face_up"),
    get("/matches/{finished}/deal/", EVERYONE),
    get("/matches/{finished}/replay/review/", EVERYONE),
    post("/matches/{finished}/replay/review/", EVERYONE, changes="Review"),
    get("/matches/{finished}/preview.png", EVERYONE),
    get("/matches/{live}/replay/", NOBODY, refusal=302),
    get("/matches/{live}/replay/hands/1/?seat=0", NOBODY, refusal=409),
    get("/matches/{live}/deal/", NOBODY, refusal=302),
    post("/matches/{live}/replay/review/", NOBODY, refusal=409),
]

# Only the player is in the queue.
QUEUE = [
    post("/ranked/", ACCOUNTS, {"ladder": "mentiroso"}, changes="Ticket"),
    get("/ranked/", PLAYER, may_touch="Ticket"),
    post("/ranked/away/", PLAYER, changes="Ticket"),
    post("/ranked/leave/", PLAYER, changes="Ticket"),
    post("/ranked/bots/", PLAYER, changes="Ticket"),
]

# The other player has challenged the player.
CHALLENGE = {"name": "friend", "game": "escoba", "kind": "ranked"}
INVITATIONS = [
    get("/ranked/challenge/", ACCOUNTS),
    post("/ranked/challenge/", ACCOUNTS, CHALLENGE, changes="Invitation"),
    get("/ranked/partner/escoba-pairs/", ACCOUNTS),
    post("/ranked/partner/escoba-pairs/", ACCOUNTS, {"name": "friend"}, changes="Invitation"),
    get("/ranked/invitations/{challenge}/", PLAYER | OTHER),
    post("/ranked/invitations/{challenge}/accept/", PLAYER, changes="Invitation Match"),
    post("/ranked/invitations/{challenge}/decline/", PLAYER | OTHER, changes="Invitation"),
    post("/ranked/invitations/{challenge_to_guest}/accept/", GUEST, changes="Invitation Match"),
    post("/ranked/challenge/", ACCOUNTS, CHALLENGE | {"pace": "slow"}, changes="Invitation Match Seat"),
    get("/ranked/invitations/{slow_challenge}/", PLAYER | OTHER),
    post("/ranked/invitations/{slow_challenge}/accept/", PLAYER, changes="Invitation Seat"),
    post("/ranked/invitations/{slow_challenge}/decline/", PLAYER | OTHER, changes="Invitation Match"),
    post("/matches/{kept_table}/join/", PLAYER, changes="Invitation Seat"),
]


def a_move(world):
    match = find(world.ids["against_bot"])
    return {"version": match.version, "move": None if match.is_over else choose_move(match)}


API = [
    get("/api/v1/matches", LOGGED_IN | PROGRAM, shows='"matches"'),
    get("/api/v1/notifications", LOGGED_IN | PROGRAM, shows='"notifications"'),
    post("/api/v1/matches/{live}/ready", PLAYER | OTHER | PROGRAM, shows='"playing"'),
    post("/api/v1/matches/{against_bot}/moves", PLAYER | PROGRAM, a_move, changes="Match Move"),
    post("/api/v1/matches/{live}/resign", PLAYER | OTHER | PROGRAM, changes="Match Seat"),
    post("/api/v1/matches/{live}/reclaim", LOGGED_IN | PROGRAM, shows='"playing"'),
    post("/api/v1/matches", LOGGED_IN | PROGRAM, {"game": "escoba"}, changes="Match Seat"),
    post("/api/v1/matches/{open_to_all}/join", LOGGED_IN | PROGRAM, changes="Seat"),
    post("/api/v1/matches/{open_rematch}/join", PLAYER | PROGRAM, changes="Seat"),
    post("/api/v1/matches/{open_ranked}/join", NOBODY, refusal=403),
    get("/api/v1/matches/{live}", EVERYONE, shows='"playing"'),
    get("/api/v1/matches/{live_private}", EVERYONE, shows='"playing"'),
    get("/api/v1/matches/{finished_private}/record", EVERYONE, shows='"seed"'),
    get("/api/v1/matches/{live}/record", NOBODY, refusal=409),
]

ROWS = [*TABLES, *AFTERWARDS, *QUEUE, *INVITATIONS, *API]
