from tests.access.rows import EVERYONE, NOBODY, STAFF, SUPERUSER, get, post
from tests.access.table.accounts import NEW_PASSWORD
from tests.access.world import JOINED
from tests.conftest import PASSWORD

USERS, REPORTS = "/admin/accounts/user/", "/admin/accounts/report/"
ACTS = "/admin/accounts/act/"
MATCHES, TOURNAMENTS = "/admin/matches/match/", "/admin/tournaments/tournament/"
BACKUP = "tapete-2025-01-01-000000.zip"
SURE = {"post": "yes"}


def reading(model, pk, who):
    one = f"{model}{pk}/"
    return [
        get(model, who),
        get(one, STAFF, leads_to=one + "change/"),
        get(one + "change/", who),
        get(one + "history/", who),
    ]


def action(model, name, pk, who, changes):
    return post(model, who, {"action": name, "_selected_action": pk, **SURE}, changes=changes)


def deleting(model, pk, changes):
    return [
        post(f"{model}{pk}/delete/", SUPERUSER, SURE, changes=changes),
        action(model, "delete_selected", pk, SUPERUSER, changes),
    ]


def editable(model, pk, changes, form):
    return [
        *reading(model, pk, SUPERUSER),
        post(model + "add/", SUPERUSER, form, changes=changes),
        post(f"{model}{pk}/change/", SUPERUSER, form, changes=changes),
        *deleting(model, pk, changes),
    ]


def read_only(model, pk):
    return [
        *reading(model, pk, SUPERUSER),
        *(
            post(model + page, NOBODY, SURE, refusal=403)
            for page in ("add/", f"{pk}/change/", f"{pk}/delete/")
        ),
        post(model, NOBODY, {"action": "delete_selected", "_selected_action": pk, **SURE}, refusal=302),
    ]


def user_form(name, **fields):
    """The user as they are, but for `fields`."""
    joined = {"date_joined_0": f"{JOINED:%Y-%m-%d}", "date_joined_1": f"{JOINED:%H:%M}"}
    form = {"username": name, "email": f"{name}@example.org", "is_active": "on", **joined}
    return form | {"tokens-TOTAL_FORMS": 0, "tokens-INITIAL_FORMS": 0} | fields


def silencing(world):
    return {"reason": "Why", f"player-{world.ids['pest']}-silence": 1}


SITE = [
    get("/admin/", STAFF),
    # The world has its admin, so no link works.
    get("/first-run/", EVERYONE - SUPERUSER, shows="already has an admin"),
    post("/first-run/", NOBODY, {"username": "usurper", **NEW_PASSWORD}, refusal=403),
    get("/first-run/club/", SUPERUSER),
    post("/first-run/club/", SUPERUSER, {"name": "La Peña"}, changes="SiteSettings"),
    post("/admin/try-mail/", SUPERUSER, changes="Outbox"),
    get("/admin/accounts/", STAFF),
    get("/admin/matches/", SUPERUSER),
    get("/admin/jsi18n/", STAFF),
    get("/admin/login/", STAFF, leads_to="/admin/"),
    # The site's own login page, which limits attempts, is the only way in.
    post("/admin/login/", NOBODY, {"username": "moderator", "password": PASSWORD}, refusal=302),
    post("/admin/logout/", STAFF, changes="Session"),
    get("/admin/password_change/", STAFF),
    post(
        "/admin/password_change/",
        STAFF,
        {"old_password": PASSWORD} | {f"new_{name}": text for name, text in NEW_PASSWORD.items()},
        changes="User",
    ),
    get("/admin/password_change/done/", STAFF),
    get("/admin/autocomplete/?app_label=accounts&model_name=report&field_name=reported", STAFF, shows="pest"),
    get("/admin/r/{tournament_type}/{running}/", STAFF, leads_to="http://testserver/tournaments/{running}/"),
    get("/admin/accounts", STAFF, leads_to="/admin/accounts/"),
]

MODERATION = [
    *reading(USERS, "{pest}", STAFF),
    post(USERS + "add/", SUPERUSER, {"username": "new", **NEW_PASSWORD}, changes="User"),
    post(USERS + "{pest}/change/", STAFF, user_form("pest", first_name="Named"), changes="User"),
    post(USERS + "{pest}/password/", STAFF, NEW_PASSWORD, changes="User"),
    action(USERS, "make_reset_links", "{pest}", STAFF, "LogEntry"),
    action(USERS, "make_reset_links", "{superuser}", SUPERUSER, "LogEntry"),
    action(USERS, "suspend", "{pest}", STAFF, "User"),
    action(USERS, "restore", "{suspended}", STAFF, "User"),
    *deleting(USERS, "{suspended}", "User"),
    # Changing users must not lead to every other power.
    post(USERS + "{moderator}/change/", SUPERUSER, user_form("moderator", is_superuser="on"), changes="User"),
    *(
        post(
            USERS + "{pest}/change/",
            SUPERUSER,
            user_form("pest", **power),
            changes=model,
            may_touch="LogEntry",
        )
        for power, model in [
            ({"is_staff": "on"}, "User"),
            ({"is_superuser": "on"}, "User"),
            ({"groups": "{group}"}, "User_groups"),
        ]
    ),
    post(USERS + "{superuser}/password/", SUPERUSER, NEW_PASSWORD, changes="User"),
    action(USERS, "restore", "{suspended_staff}", SUPERUSER, "User"),
    *reading(REPORTS, "{report}", STAFF),
    post(REPORTS + "add/", NOBODY, refusal=403),
    post(REPORTS + "{report}/change/", STAFF, {"status": "dismissed"}, changes="Report"),
    action(REPORTS, "uphold", "{report}", STAFF, "Report"),
    action(REPORTS, "dismiss", "{report}", STAFF, "Report"),
    action(REPORTS, "uphold_and_suspend", "{report}", STAFF, "Report User"),
    *deleting(REPORTS, "{report}", "Report"),
    get(ACTS, STAFF, shows="reason-of-an-act"),
    get(ACTS + "on/player/{pest}/", STAFF),
    post(ACTS + "on/player/{pest}/", STAFF, silencing, changes="Act"),
    post(ACTS + "{act}/undo/", STAFF, changes="Act"),
]

PLAY = [
    *read_only(MATCHES, "{live}"),
    action(MATCHES, "abort_matches", "{live}", SUPERUSER, "Match"),
    action(MATCHES, "void_matches", "{finished}", SUPERUSER, "Result"),
    action(MATCHES, "restore_matches", "{voided}", SUPERUSER, "Result"),
    *read_only("/admin/tournaments/season/", "{season}"),
    action("/admin/tournaments/season/", "unlist_seasons", "{season}", SUPERUSER, "Season"),
    *read_only(TOURNAMENTS, "{running}"),
    action(TOURNAMENTS, "cancel_tournaments", "{running}", SUPERUSER, "Tournament"),
]

CLUB = "/admin/site/sitesettings/"
CLUB_FORM = {"name": "Peña Sol", "sign_up": "open", "guests": "on", "listing": "anyone"}
SETTINGS = [
    *reading(CLUB, 1, SUPERUSER),
    *(post(CLUB + page, SUPERUSER, CLUB_FORM, changes="SiteSettings") for page in ("", "1/change/")),
    *(post(CLUB + page, NOBODY, SURE, refusal=403) for page in ("add/", "1/delete/")),
    *editable("/admin/matches/matchtarget/", "{target}", "MatchTarget", {"game": "escoba", "value": 77}),
    *editable(
        "/admin/matches/clockpreset/", "{clock}", "ClockPreset", {"turn_seconds": 77, "reserve_seconds": 7}
    ),
    get("/admin/legal/legaltext/", SUPERUSER),
    get("/admin/legal/legaltext/terms/es/", SUPERUSER),
    post("/admin/legal/legaltext/terms/es/", SUPERUSER, {"text": "Juega limpio."}, changes="LegalText"),
    *editable("/admin/auth/group/", "{group}", "Group", {"name": "Referees"}),
]

BACKUPS = [
    get("/admin/backups/", SUPERUSER, shows=BACKUP),
    post(
        "/admin/backups/",
        SUPERUSER,
        {"backup": BACKUP, "password": PASSWORD},
        leads_to="/admin/backups/",
    ),
    post("/admin/backups/", NOBODY, {"backup": BACKUP, "password": "wrong"}, refusal=200),
    get(f"/admin/backups/files/{BACKUP}", NOBODY, refusal=302),
    get("/admin/backups/new/", SUPERUSER, leads_to="/admin/backups/"),
    post("/admin/backups/new/", SUPERUSER, leads_to="/admin/backups/"),
]

ROWS = [*BACKUPS, *SITE, *MODERATION, *PLAY, *SETTINGS]
