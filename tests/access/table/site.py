from tests.access.rows import EVERYONE, LOGGED_IN, get, post

ROWS = [
    get("/", EVERYONE, shows="{open}"),
    get("/lobby/news/", EVERYONE, shows="{open}"),
    get("/lobby/calls/", EVERYONE),
    get("/rules/escoba/", EVERYONE),
    get("/leaderboards/", EVERYONE),
    get("/api/", EVERYONE),
    get("/api/v1/", EVERYONE, status=404),
    get("/api/v1/openapi.json", EVERYONE),
    get("/manifest.webmanifest", EVERYONE),
    get("/service-worker.js", EVERYONE),
    get("/favicon.ico", EVERYONE, leads_to="/static/"),
    get("/logo/earlier/icon-192.png", EVERYONE, leads_to="/static/"),
    get("/preview.png", EVERYONE),
    get("/legal/privacy/", EVERYONE),
    get("/legal/terms/", EVERYONE),
    get("/offline/", EVERYONE),
    get("/language/catalog.js", EVERYONE),
    # A visitor's choice is only a cookie.
    post("/language/", LOGGED_IN, {"language": "es"}, changes="User"),
]
