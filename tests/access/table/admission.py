import re

from tests.access.rows import EVERYONE, SUPERUSER, get, post

LINKS, REQUESTS = "/admin/admission/invitationlink/", "/admin/admission/application/"

#: The addresses that a members-only site opens to outsiders.
OPEN_TO_OUTSIDERS = re.compile(
    r"/accounts/(login|logout|signup|application|inactive|password/reset)/|/first-run/$|/legal/"
    r"|/language/|/manifest.webmanifest|/service-worker.js|/offline/|/favicon.ico|/preview.png|/logo/"
    r"|/notifications/(unsubscribe/|device/($|off|renew))"
)

ROWS = [
    # Only the address that an applicant is sent to has an answer.
    get("/accounts/application/", EVERYONE, leads_to="/"),
    get(LINKS, SUPERUSER, shows="?invitation="),
    post(LINKS, SUPERUSER, {"key": "a" * 32, "max_uses": 1, "days": 7}, changes="InvitationLink"),
    post(LINKS + "{invitation_link}/revoke/", SUPERUSER, changes="InvitationLink"),
    get(REQUESTS, SUPERUSER, shows="words-of-an-applicant"),
    post(REQUESTS + "{application}/approve/", SUPERUSER, changes="User Application"),
    post(REQUESTS + "{application}/refuse/", SUPERUSER, changes="Application"),
]
