"""docs/reference.md states the code's numbers."""

import re

from allauth.core.internal.ratelimit import parse_rates
from django.conf import settings

from accounts import following, names, rates, tokens
from accounts.admission import admin as admission
from accounts.admission.models import MAX_INTRODUCTION
from accounts.models.moderation import MAX_REASON
from accounts.moderation import blocks, reporting
from accounts.notifications import models as notifications
from accounts.notifications.delivery import devices, outbox
from accounts.renaming.changes import NAME_CHANGES, STAFF_CHOICE_STANDS_FOR
from accounts.site import logo, previews
from common import json_depth
from config.legal import models as legal
from config.server.backups import automatic, rotation
from config.server.backups import views as backups
from config.server.dashboard import mail_trial
from config.server.push import sockets
from config.server.web import body_limit, connections, lanes, page_limit, socket_auth
from games.chat import models as chat
from games.chat import speaking
from games.matches.setup import entitlement
from games.practice import playing
from games.web.api import auth
from games.web.history import views as history
from games.web.matchmaking import invitations, slow_challenges
from games.web.profiles import players
from games.web.replay import reviewing
from games.web.replay import views as replay
from games.web.table import protocol
from games.web.table import views as table
from tests.running_site import ROOT
from tournaments.desk import announcements, organisers, reports
from tournaments.desk.views import reports as phones
from tournaments.engine import journal
from tournaments.engine.league import acting, calendar
from tournaments.entry import names as entry
from tournaments.entry import places, publishing, recurrence
from tournaments.entry.imports import sheet, workbook, workbook_process
from tournaments.entry.imports import views as imports
from tournaments.entry.terms import holidays
from tournaments.entry.views import entering
from tournaments.formats import snapshot
from tournaments.leagues import access as leagues
from tournaments.models.announcements import MAX_ANNOUNCEMENT
from tournaments.models.seasons import MAX_EVENTS
from tournaments.models.tournament import MAX_CANCEL_REASON
from tournaments.seasons import acts as seasons
from tournaments.seasons.forms import MAX_POINTS
from tournaments.sharing import chat_text

PAGE = (ROOT / "docs/reference.md").read_text("utf-8")
UNITS = {"KiB": 1024, "MiB": 1024**2, "minutes": 60, "a minute": 60, "an hour": 3600, "a day": 86400}
MARKS = {"TABLES_PER_USER": "ᵀ", "PEOPLE_PER_ADDRESS": "ᴾ"}


def read(cell):
    """Its numbers in bytes and seconds, and its mark."""
    found = re.findall(r"(\d[\d,]*)(?: (KiB|MiB|minutes))?|(a minute|an hour|a day)|([ᵀᴾ])", cell)
    return [
        mark or int(number.replace(",", "") or 1) * UNITS.get(unit or period, 1)
        for number, unit, period, mark in found
    ]


def ours(*limits):
    return [each for rate in limits for each in (rate.limit, rate.seconds, MARKS.get(rate.scaled_by)) if each]


def allauths(action):
    return [
        n for rate in parse_rates(settings.ACCOUNT_RATE_LIMITS[action]) for n in (rate.amount, rate.duration)
    ]


IN_THE_CODE = {
    "Sockets of a user, at tables and again on other pages": [
        socket_auth.SOCKETS_A_TABLE * settings.TABLES_PER_USER,
        "ᵀ",
    ],
    "Visitors' sockets from a network, counted likewise": [
        socket_auth.SOCKETS_A_VISITOR * settings.PEOPLE_PER_ADDRESS,
        "ᴾ",
    ],
    "Messages on a socket": [protocol.PER_SECOND, protocol.BURST],
    "Feeds on a socket": [sockets.MAX_FEEDS],
    "A message": [protocol.MAX_CHARACTERS],
    "A message, before the socket is closed": [connections.MAX_MESSAGE_BYTES],
    "Nesting of a message or an API body": [json_depth.MAX_DEPTH],
    "Messages that come before the server has caught up": [
        connections.MAX_WAITING,
        connections.BYTES_TO_QUEUE,
    ],
    "Output that a client leaves unread": [connections.MAX_UNREAD],
    "Unfinished live tables of a user, and again untimed ones": [settings.TABLES_PER_USER, "ᵀ"],
    "Slow matches of a user, with open tables and challenges": [entitlement.MAX_SLOW_MATCHES],
    "Slow and untimed challenges by a user": [
        slow_challenges.MAX_WAITING,
        *ours(slow_challenges.CHALLENGES),
        slow_challenges.UNACCEPTED_BY_ONE_PLAYER.limit,
    ],
    "Invitations by a user": [*ours(invitations.INVITATIONS), invitations.UNACCEPTED_BY_ONE_PLAYER.limit],
    "Hints for a user": ours(table.HINTS),
    "Moves of the stronger bots in practice, for a network": ours(playing.THOUGHTS),
    "API requests of a user": ours(auth.USER_REQUESTS),
    "API requests from a network with no valid token": ours(auth.VISITOR_REQUESTS),
    "A request's body, or a form's text": [settings.DATA_UPLOAD_MAX_MEMORY_SIZE],
    "Pages from a network": [page_limit.pages_a_minute(), 60, "ᴾ"],
    "Reading requests": [lanes.READS.threads, lanes.READS.max_waiting],
    "Players waiting for a table's page, who go first": [lanes.MAX_PLAYERS_WAITING],
    "Writing requests": [lanes.WRITES.threads, lanes.WRITES.max_waiting],
    "Programs' requests at a table, with moves first": [lanes.PLAY.threads, lanes.PLAY.max_waiting],
    "Forms with a password or an email": [lanes.PASSWORDS.threads, lanes.PASSWORDS.max_waiting],
    "Hints, puzzles' answers, imports, exports, crosstables and links' pictures": [
        lanes.LONG.threads,
        lanes.LONG.max_waiting,
    ],
    "Automatic backups are kept": [rotation.DAILY_FOR.days, settings.BACKUP_DAYS],
    "Disk that an automatic backup leaves free": [automatic.SPARE_BYTES],
    "Starting a backup's download, after the password": [backups.SECONDS_TO_DOWNLOAD],
    "A download that its client stops reading": [connections.SECONDS_A_DOWNLOAD_MAY_STALL],
    "A request's wait": [lanes.SECONDS_TO_WAIT],
    "A form with a file": [body_limit.MAX_BYTES_WITH_FILES],
    "New guests from a network": ours(rates.GUESTS),
    "Tries to sign up from a network": ours(rates.SIGNUPS),
    "An invitation to the site": [admission.MAX_USES, admission.MAX_DAYS],
    "What an applicant says of themselves": [MAX_INTRODUCTION],
    "Tries to log in from a network": ours(rates.LOGINS),
    "Failed logins for a name or email, from a network": allauths("login_failed"),
    "Failed logins for a name or email, from anywhere": ours(rates.FAILED_LOGINS_ANYWHERE),
    "Links to confirm an email": ours(rates.LINKS_OF_A_USER, rates.LINKS_TO_AN_EMAIL),
    "Password resets from a network": ours(rates.RESETS),
    "Password resets for an email": allauths("reset_password"),
    "Test emails from the dashboard": ours(mail_trial.TRIALS),
    "Password changes": allauths("change_password"),
    "Wrong passwords on the account's pages": ours(rates.WRONG_PASSWORDS),
    "A name": [names.NAME_LENGTH],
    "Tokens that a user makes": [tokens.MAX_TOKENS],
    "Exports of one's data": ours(rates.EXPORTS),
    "Downloads of one's history": ours(history.DOWNLOADS),
    "A line of chat": [chat.MAX_TEXT],
    "Chat lines of a user": ours(*speaking.RATES),
    "Chat lines are kept": [chat.DAYS_KEPT, chat.MAX_DAYS_HELD],
    "Reports by a user": ours(reporting.REPORTS),
    "A legal page's text": [legal.MAX_TEXT],
    "A report's note": [reporting.MAX_NOTE],
    "The staff's reason for an act": [MAX_REASON],
    "Notifications kept of a user": [notifications.MAX_KEPT, notifications.KEPT_FOR.days],
    "Devices that get a user's pushes": [devices.MAX_DEVICES],
    "Tries to send a push or a mail": [outbox.MAX_TRIES, outbox.FIRST_WAIT.total_seconds()],
    "People whom a user blocks": [blocks.MAX_BLOCKS],
    "People whom a user follows": [following.MAX_FOLLOWED],
    "Changes of display name": [*ours(NAME_CHANGES), STAFF_CHOICE_STANDS_FOR.days],
    "Searches for players": [*ours(players.SEARCHES), players.MAX_FOUND],
    "Reviews asked for": ours(replay.REVIEWS_OF_A_USER, replay.REVIEWS_FROM_A_NETWORK),
    "Reviews unwritten on the site": [reviewing.MAX_REVIEWS_AT_ONCE],
    "Links' pictures for a network": ours(previews.PICTURES),
    "A logo": [logo.MAX_BYTES, logo.MAX_MEGAPIXELS],
    "Tables or places in a shared text": [chat_text.MAX_LINES],
    "Unfinished tournaments of an organiser": [publishing.MAX_UNFINISHED],
    "A league's holidays": [holidays.MAX_HOLIDAYS, holidays.MAX_DAYS],
    "Unplayed events that end a recurrence": [recurrence.MAX_UNPLAYED],
    "Reason for cancelling": [MAX_CANCEL_REASON],
    "Entrants": [snapshot.MAX_ENTRANTS, places.MAX_LISTED],
    "Acts that can be undone": [journal.MAX_ACTS, journal.KEPT_FOR.days],
    "A tournament's announcements": [
        MAX_ANNOUNCEMENT,
        *ours(announcements.ANNOUNCEMENTS),
        announcements.MAX_STANDING,
    ],
    "Entrants of a league over weeks": [calendar.MAX_LEAGUE_ENTRANTS],
    "A league's dates": [calendar.MAX_YEARS_AWAY],
    "Co-organisers": [organisers.MAX_CO_ORGANISERS],
    "Tournament invitations by a user": ours(entering.INVITATIONS),
    "Results sent from phones": ours(phones.REPORTS_FROM_A_NETWORK, phones.REPORTS_FOR_A_TABLE),
    "Forms sent by an entrant of a league": ours(leagues.FORMS),
    "Phones that report for a table": [reports.MAX_SENDERS],
    "Proposals and results that a side sends for a league match": ours(acting.ASKING),
    "An entrant list": [sheet.MAX_BYTES, sheet.MAX_ROWS, sheet.MAX_COLUMNS],
    "A workbook, unpacked": [workbook.MAX_UNPACKED, workbook.MAX_PARTS, *workbook._MAX_ELEMENTS.values()],
    "Reading a workbook": [workbook_process.MAX_MEMORY, workbook_process.MAX_SECONDS],
    "Characters in an entry": [entry.MAX_PERSON_NAME, entry.MAX_ENTRANT_NAME, entry.MAX_CLUB_NAME],
    "Seasons": [seasons.MAX_UNFINISHED, MAX_EVENTS, seasons.MAX_CO_ORGANISERS],
    "Points for a place in a season": [MAX_POINTS],
    "Previews of a list": ours(imports.PREVIEWS),
}
ROW = re.compile(r"^\| ([^|]+) \| ([^|]*\d[^|]*) \|", re.MULTILINE)


def test_the_page_gives_each_limit_its_value():
    _, limits = PAGE.split("\n## Limits\n")
    assert {limit: read(value) for limit, value in ROW.findall(limits)} == IN_THE_CODE


def test_the_page_gives_the_defaults_of_the_variables_that_raise_them():
    defaults = {name: read(value) for name, value in ROW.findall(PAGE)}
    assert defaults["`TAPETE_TABLES_PER_USER`"] == [settings.TABLES_PER_USER]
    assert defaults["`TAPETE_PEOPLE_PER_ADDRESS`"] == [settings.PEOPLE_PER_ADDRESS]
    assert defaults["`TAPETE_PROXIES`"] == [1, settings.PROXIES]
