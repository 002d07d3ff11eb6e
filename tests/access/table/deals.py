from tests.access.rows import EVERYONE, NOBODY, PLAYER, get, post

ROWS = [
    get("/daily/", EVERYONE),
    get("/daily/2026-01-01/", EVERYONE),
    post("/daily/play/", EVERYONE, changes="Match Seat DailyTry"),
    post("/matches/{finished_private}/send/", PLAYER, changes="SentDeal"),
    post("/matches/{live}/send/", NOBODY, refusal=302),
    get("/deals/{sent_deal}/", EVERYONE),
    # The player sat in its match, and has seen the cards.
    post("/deals/{sent_deal}/play/", EVERYONE - PLAYER, changes="Match Seat SentTry"),
]
