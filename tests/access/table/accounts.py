from tests.access.rows import ACCOUNTS, EVERYONE, GUEST, LOGGED_IN, NOBODY, OTHER, PLAYER, VISITOR, get, post
from tests.conftest import PASSWORD

NEW_PASSWORD = {"password1": "sota-de-bastos-8", "password2": "sota-de-bastos-8"}
RESET = "/accounts/password/reset/"

COMING_IN = [
    get("/accounts/signup/", VISITOR | GUEST),
    post("/accounts/signup/", VISITOR | GUEST, {"username": "new", **NEW_PASSWORD}, changes="User"),
    get("/accounts/login/", VISITOR | GUEST),
    post("/accounts/login/", VISITOR | GUEST, {"login": "friend", "password": PASSWORD}, changes="Session"),
    get("/accounts/logout/", LOGGED_IN),
    post("/accounts/logout/", LOGGED_IN, changes="Session"),
    get("/accounts/inactive/", EVERYONE),
    get(RESET, EVERYONE),
    post(RESET, EVERYONE, {"email": "friend@example.org"}, changes="Outbox"),
    get(RESET + "done/", EVERYONE),
    # The key in the mail is all the permission there is.
    post(
        RESET + "key/{friend_36}-set-password/",
        EVERYONE,
        NEW_PASSWORD,
        after=RESET + "key/{friend_36}-{reset_key}/",
        may_touch="Session",  # it logs anyone else out
        changes="User",
    ),
    post(RESET + "key/{friend_36}-set-password/", NOBODY, NEW_PASSWORD, refusal=200),
]

OWN_ACCOUNT = [
    get("/accounts/", LOGGED_IN),
    get("/accounts/preferences/", LOGGED_IN),
    post("/accounts/preferences/", LOGGED_IN, {"time_zone": "Atlantic/Canary"}, changes="User"),
    get("/accounts/name/", ACCOUNTS),
    post("/accounts/name/", ACCOUNTS, {"display_name": "Ana María"}, changes="User"),
    get("/accounts/email/", ACCOUNTS),
    post("/accounts/email/", ACCOUNTS, {"email": "new@example.org", "password": PASSWORD}, changes="User"),
    post("/accounts/email/send/", ACCOUNTS, changes="Outbox"),
    get("/accounts/email/confirm/{confirmation_key}/", ACCOUNTS),
    # Whoever holds a mistyped address has the link, but not the account.
    post("/accounts/email/confirm/{confirmation_key}/", PLAYER, changes="User"),
    get("/accounts/password/change/", ACCOUNTS),
    post("/accounts/password/change/", ACCOUNTS, {"oldpassword": PASSWORD, **NEW_PASSWORD}, changes="User"),
    # It asks for no old password, so it must not serve anyone who has one, nor a guest.
    post("/accounts/password/set/", NOBODY, NEW_PASSWORD, refusal=302),
    get("/accounts/tokens/", ACCOUNTS),
    post("/accounts/tokens/", ACCOUNTS, {"name": "new", "password": PASSWORD}, changes="Token"),
    post("/accounts/tokens/{token}/revoke/", PLAYER, changes="Token"),
    get("/accounts/bot/", ACCOUNTS),
    post("/accounts/bot/", ACCOUNTS, {"password": PASSWORD}, changes="User"),
    get("/accounts/decisions/", LOGGED_IN),
    get("/accounts/blocks/", LOGGED_IN),
    post("/accounts/blocks/", LOGGED_IN, {"name": "friend"}, changes="Block"),
    post("/accounts/blocks/{block}/remove/", PLAYER, changes="Block"),
    post("/accounts/export/", LOGGED_IN, shows="is_staff"),
    get("/accounts/delete/", ACCOUNTS),
    post("/accounts/delete/", ACCOUNTS, {"password": PASSWORD}, changes="User"),
    get("/history/", LOGGED_IN),
    get("/history/records.jsonl", LOGGED_IN),
    get("/history/matches.csv", LOGGED_IN),
]

NOTIFICATIONS = [
    get("/notifications/", LOGGED_IN),
    # Each leads on whoever is logged in, and marks only their own.
    get("/notifications/open/?about=news&to=/history/", PLAYER, changes="Notification"),
    post("/notifications/read/", LOGGED_IN, leads_to="/notifications/", may_touch="Notification"),
    get("/notifications/choices/", LOGGED_IN),
    post("/notifications/choices/", LOGGED_IN, {"channel": "push"}, changes="Choice"),
]

OTHER_PEOPLE = [
    get("/@player/", EVERYONE, shows="{finished}"),
    get("/history/of/player/", EVERYONE, shows="{finished}"),
    get("/players/", EVERYONE),
    get("/players/?q=FRIEN", EVERYONE, shows="/@friend/"),
    post("/players/presence/", ACCOUNTS, {"hidden": "yes"}, changes="User"),
    post("/@other/follow/", ACCOUNTS - OTHER, changes="Follow"),
    post("/@host/unfollow/", PLAYER, changes="Follow"),
    post("/@other/block/", LOGGED_IN - OTHER, changes="Block"),
    post("/@pest/unblock/", PLAYER, changes="Block"),
    get("/@other/report/", LOGGED_IN - OTHER),
    post("/@other/report/", LOGGED_IN - OTHER, {"reason": "spam"}, changes="Report"),
]

ROWS = [*COMING_IN, *OWN_ACCOUNT, *NOTIFICATIONS, *OTHER_PEOPLE]
