from tests.access.rows import ACCOUNTS, EVERYONE, LOGGED_IN, ORGANISER, ORGANISERS, get, post

SEASONS = "/tournaments/seasons/"
SEASON, EMPTY, PAST, PRIVATE = (
    f"{SEASONS}{{{name}}}/" for name in ("season", "empty_season", "past_season", "private_season")
)
PAGES = ["", "events/", "print/", "export/"]
TERMS = {"name": "Invierno", "points": "3 2 1", "points_for_the_rest": 0, "private": "False"}
PEPE = SEASON + "people/{pepe}/"

ROWS = [
    get(SEASONS, EVERYONE, shows="{season}"),
    get(SEASONS + "champions/", EVERYONE),
    *(get(SEASON + page, EVERYONE) for page in [*PAGES, "preview.png", "standings.txt"]),
    # It holds a private tournament, which is a secret.
    *(get(PAST + page, EVERYONE) for page in PAGES),
    get(PRIVATE, EVERYONE),
    get(SEASON + "tell-staff/", LOGGED_IN),
    post(SEASON + "tell-staff/", LOGGED_IN, {"reason": "name"}, changes="Report"),
    get(PEPE, EVERYONE, shows="Pepe"),
    get(SEASONS + "new/", ACCOUNTS),
    post(SEASONS + "new/", ACCOUNTS, TERMS, changes="Season"),
    get(SEASON + "desk/", ORGANISERS),
    post(SEASON + "desk/", ORGANISERS, TERMS, changes="Season"),
    post(SEASON + "desk/add/", ORGANISER, {"event": "{ended}"}, changes="Tournament"),
    post(SEASON + "desk/remove/", ORGANISERS, {"event": "{season_event}"}, changes="Tournament"),
    post(SEASON + "desk/appoint/", ORGANISER, {"name": "host"}, changes="Season_co_organisers"),
    post(SEASON + "desk/dismiss/", ORGANISER, {"user": "{helper}"}, changes="Season_co_organisers"),
    post(SEASON + "desk/finish/", ORGANISERS, changes="Season"),
    post(PAST + "desk/reopen/", ORGANISERS, changes="Season"),
    post(EMPTY + "desk/delete/", ORGANISER, changes="Season"),
    get(SEASON + "people/", ORGANISERS),
    post(PEPE + "merge/", ORGANISERS, {"other": "{josé}"}, changes="NameLink"),
    post(PEPE + "keep-apart/", ORGANISERS, {"other": "{josé}"}, changes="NameLink"),
    post(PEPE + "set-apart/", ORGANISERS, changes="NameLink"),
    post(SEASON + "people/{lola}/part/", ORGANISERS, {"key": "lola", "other": "dolores"}, changes="NameLink"),
]
