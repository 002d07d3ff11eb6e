from datetime import timedelta

from django.utils import timezone

from tests.access.forms import new_terms, previewed_list, repeated_terms, seeing, start_as_shown
from tests.access.rows import ACCOUNTS, EVERYONE, LOGGED_IN, NOBODY, ORGANISER, ORGANISERS, PLAYER, get, post

DRAFT, OPEN, PAIRS, PRIVATE, RUNNING, BETWEEN, PAUSED, ENDED = (
    f"/tournaments/{{{name}}}/"
    for name in ("draft", "entering", "pairs", "private", "running", "between", "paused", "ended")
)
AWAY = "/tournaments/{missed}/"
PAGES = ["", "rounds/", "rounds/1/", "standings/", "bracket/", "crosstable/", "log/", "screen/", "entrants/"]
PAGES += ["standings/print/"]
FILES = ["calendar.ics", "export/", "export/standings/", "export/results/"]

READING = [
    get("/tournaments/", EVERYONE, shows="{running}"),
    *(get(RUNNING + page, EVERYONE) for page in [*PAGES, *FILES, "working/{playing}/"]),
    *(get(DRAFT + page, ORGANISERS) for page in [*PAGES, *FILES] if page != "rounds/1/"),
    get(PRIVATE, EVERYONE),
    get(ENDED, EVERYONE),
    *(get(RUNNING + page, EVERYONE) for page in ["poster/", "preview.png", "standings.txt", "rounds/1.txt"]),
    get(DRAFT + "poster/", ORGANISERS),
    get(PRIVATE + "poster/", EVERYONE),
    get(RUNNING + "tell-staff/", LOGGED_IN),
    get(DRAFT + "tell-staff/", ORGANISERS),
    post(
        RUNNING + "tell-staff/",
        LOGGED_IN,
        {"about": "tournament:{running}", "reason": "name"},
        changes="Report",
    ),
]

# The player has entered all but the private one. In pairs they lack a partner, and have been invited.
ENTERING = [
    post(OPEN + "enter/", ACCOUNTS - PLAYER, changes="Entrant Member", may_touch="Tournament"),
    post(DRAFT + "enter/", NOBODY, refusal=302),
    post(PRIVATE + "enter/", ORGANISERS, changes="Entrant Member"),
    get(PRIVATE + "join/{key}/", EVERYONE, leads_to=PRIVATE),
    post(PRIVATE + "enter/", ACCOUNTS, after=PRIVATE + "join/{key}/", changes="Entrant Member"),
    post(OPEN + "check-in/", PLAYER, changes="Entrant"),
    post(AWAY + "back/", PLAYER, changes="Entrant LogEntry"),
    post(AWAY + "back/", ORGANISERS | PLAYER, {"entrant": "{absentee}"}, changes="Entrant LogEntry"),
    post(OPEN + "leave/", PLAYER, changes="Entrant"),
    post(RUNNING + "leave/", PLAYER, changes="Entrant"),
    post(PAIRS + "partner/", PLAYER, {"name": "host"}, changes="Invitation"),
    post(PAIRS + "partner/", PLAYER, {"name": "Abuela", "no_account": ""}, changes="Member"),
    post(PAIRS + "invitations/{invitation}/accept/", PLAYER, changes="Member"),
    post(PAIRS + "invitations/{invitation}/decline/", PLAYER, changes="Invitation"),
    # The key on a table's slip is all the permission there is.
    get("/tournaments/report/{slip}/", EVERYONE),
    post("/tournaments/report/{slip}/", EVERYONE, {"verdict": "second"}, changes="ResultReport"),
]

PREPARING = [
    get("/tournaments/new/", ACCOUNTS),
    post("/tournaments/new/", ACCOUNTS, new_terms, changes="Tournament"),
    get("/tournaments/new/dates/", ACCOUNTS),
    get(DRAFT + "edit/", ORGANISERS),
    get(DRAFT + "edit/dates/", ORGANISERS),
    get(ENDED + "repeat/", ORGANISERS),
    post(ENDED + "repeat/", ORGANISERS, repeated_terms, changes="Tournament LogEntry"),
    post(PAUSED + "repeat/stop/", ORGANISERS, changes="Tournament LogEntry"),
    get(ENDED + "latest/", EVERYONE, leads_to=ENDED),
    post(RUNNING + "edit/", ORGANISERS, {"name": "Otra copa"}, changes="Tournament LogEntry"),
    post(DRAFT + "publish/", ORGANISERS, changes="Tournament LogEntry"),
    post(DRAFT + "delete/", ORGANISER, changes="Tournament"),
    post(OPEN + "delete/", NOBODY, refusal=302),
    post(OPEN + "entrants/", ORGANISERS, {"player_1": "Nuevo"}, changes="Entrant"),
    get(OPEN + "entrants/{entrant}/", ORGANISERS),
    post(OPEN + "entrants/{entrant}/remove/", ORGANISERS, changes="Entrant"),
    post(OPEN + "entrants/{entrant}/check-in/", ORGANISERS, {"present": ""}, changes="Entrant"),
    post(OPEN + "entrants/{entrant}/seed/", ORGANISERS, {"seed": 9}, changes="Entrant"),
    post(OPEN + "entrants/{entrant}/rename/", ORGANISERS, {"name": "Abuela"}, changes="Entrant LogEntry"),
    post(BETWEEN + "entrants/{left_out}/let-in/", ORGANISERS, changes="Entrant"),
    post(OPEN + "members/{member}/substitute/", ORGANISERS, {"name": "host"}, changes="Invitation"),
    post(
        OPEN + "members/{member}/substitute/", ORGANISERS, {"name": "X", "no_account": ""}, changes="Member"
    ),
    get(OPEN + "import/", ORGANISERS),
    post(OPEN + "import/", ORGANISERS, {"text": "Remedios"}, leads_to=OPEN + "import/preview/"),
    get(OPEN + "import/preview/", ORGANISERS, shows="has expired"),
    # A preview is confirmed by whoever saw it.
    post(OPEN + "import/preview/", ORGANISER, previewed_list, changes="Entrant"),
]

DESK_PAGES = ["", "cancel/", "field/", "field/{playing}/", "organisers/", "tables/{table}/"]
SWAP = "/tournaments/{drawn}/desk/swap/"
PAPERS = ["rounds/1/by-table/", "rounds/1/by-name/", "rounds/1/slips/"]
TABLE, DECIDED = RUNNING + "desk/tables/{table}/", BETWEEN + "desk/tables/{decided}/"
CALENDAR = "/tournaments/{calendar}/desk/"
MOVE, POSTPONE = CALENDAR + "rounds/2/move/", CALENDAR + "tables/{to_postpone}/postpone/"
IN_A_MONTH = f"{timezone.localdate() + timedelta(days=30)}T12:00"


def act(page, route="", *, changes, **answers):
    """A form of the page, which posts to the page itself or to a route below it."""
    return post(page + route, ORGANISERS, seeing(page, route and page + route, **answers), changes=changes)


DESK = [
    *(get(RUNNING + "desk/" + page, ORGANISERS) for page in [*DESK_PAGES, *PAPERS]),
    post(DRAFT + "desk/start/", ORGANISERS, start_as_shown, changes="Entrant LogEntry"),
    act(BETWEEN + "desk/", "draw/", changes="Round Table"),
    post(RUNNING + "desk/pause/", ORGANISERS, changes="LogEntry"),
    post(PAUSED + "desk/resume/", ORGANISERS, changes="LogEntry"),
    act(RUNNING + "desk/cancel/", changes="LogEntry"),
    act(BETWEEN + "desk/rounds/", rounds=5, changes="LogEntry"),
    act(BETWEEN + "desk/finish/", changes="Entrant LogEntry"),
    act(SWAP + "{first_seed}/{second_seed}/", changes="Place Table"),
    *(get(BETWEEN + "desk/" + page, ORGANISERS) for page in ["rounds/", "finish/"]),
    *(get(SWAP + chosen, ORGANISERS) for chosen in ["", "{first_seed}/", "{first_seed}/{second_seed}/"]),
    act(RUNNING + "desk/field/{playing}/", how="disqualify", changes="Entrant"),
    *(get(RUNNING + "desk/" + page, ORGANISERS) for page in ["announcements/", "paid/"]),
    post(RUNNING + "desk/announcements/", ORGANISERS, {"text": "Hay cena"}, changes="Announcement"),
    post(RUNNING + "desk/announcements/{announcement}/", ORGANISERS, changes="Announcement"),
    post(RUNNING + "desk/paid/{playing}/", ORGANISERS, {"paid": ""}, changes="Entrant"),
    *(get(page, ORGANISERS) for page in [CALENDAR, CALENDAR + "calendar/", MOVE, POSTPONE]),
    act(MOVE, starts_at=IN_A_MONTH, with_later="yes", changes="Round LogEntry"),
    act(POSTPONE, until=IN_A_MONTH, changes="Table LogEntry"),
    act(TABLE, verdict="first", changes="Place"),
    act(TABLE, "confirm/", version="{version}", changes="Place"),
    act(DECIDED, "clear/", changes="Place"),
    get(BETWEEN + "desk/undo/{last_act}/", ORGANISERS),
    post(BETWEEN + "desk/undo/{last_act}/", ORGANISERS, changes="Place LogEntry"),
    post(RUNNING + "desk/organisers/", ORGANISER, {"name": "host"}, changes="Tournament_co_organisers"),
    post(
        RUNNING + "desk/organisers/", ORGANISER, {"dismiss": "{helper}"}, changes="Tournament_co_organisers"
    ),
]

ROWS = [*READING, *ENTERING, *PREPARING, *DESK]
