from tests.access.rows import EVERYONE, get, post

ROWS = [
    get("/daily/", EVERYONE),
    get("/daily/2026-01-01/", EVERYONE),
    post("/daily/play/", EVERYONE, changes="Match Seat DailyTry"),
]
