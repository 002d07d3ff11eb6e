"""Made the files beside it. It runs only in a checkout of the release that this folder is named for:

TAPETE_DATA_DIR=$(mktemp -d) scripts/in-venv dev python - FOLDER < make.py
"""

# ruff: noqa: E402  (Django must be set up before its models are imported)
# isort: skip_file

import json
import os
import sys
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.management import call_command
from django.test import Client

from accounts.models import Block, Report, User
from accounts.personal_data import delete_account
from accounts.tokens import issue_token
from games.chat.models import Line
from games.matches import seating
from games.matches.leaving import resign
from games.matches.models import Clock, Match, MatchTarget
from games.matches.rematch import rematch
from games.matchmaking import invitations, queueing
from games.matchmaking.models import Invitation, Ticket
from games.profiles.counting import count_waiting
from games.replay import reviewing
from games.replay.models import Review
from tests.tables import fresh, let_time_pass, play_out, play_turn, start_match
from tests.tournaments.building import by_seed, make_tournament, open_tables
from tournaments import results
from tournaments.advance import advance
from tournaments.desk import reports
from tournaments.models import Tournament

PASSWORD = "siete-de-oros-15"
FORMATS = ["swiss", "round-robin", "knockout", "double-knockout", "lives", "groups-knockout"]
OPTIONS = {"lives": {"lives": 2}, "groups-knockout": {"group_size": 2, "advancing": 1}}
# So that the test reads the same in any year.
NEVER = datetime(2199, 1, 1, tzinfo=UTC)


def played(match, moves):
    for _ in range(moves):
        match = play_turn(match)
    return match


def browser_of(user):
    browser = Client(headers={"Host": "localhost"})
    browser.force_login(user)
    return browser


call_command("migrate", verbosity=0)
ana = User.objects.create_user("Ana", "ana@example.org", PASSWORD)
alvaro, eva, paco, gone = (User.objects.create_user(name) for name in ("Álvaro", "Eva", "Paco", "Ido"))
guest = User.objects.create_user("Invitado-1234", is_guest=True)
User.objects.create_superuser("Junta", password=PASSWORD)
MatchTarget.objects.create(game="escoba", value=1)
short = {"options": {"target": 1}, "clock": Clock(90, 300)}

reviewed = play_out(start_match([ana, alvaro], ranked=True))
resign(match_id=played(start_match([ana, eva], "mentiroso", ranked=True), 5).pk, user_id=eva.pk)
resign(match_id=played(start_match([gone, paco], ranked=True), 3).pk, user_id=gone.pk)
friendly = play_out(start_match([guest, eva], **short))
Block.objects.create(blocker=paco, blocked=eva)
Report.objects.create(reporter=paco, reported=eva, reason="spam", note="Escribe sin parar")
delete_account(gone)
reviewing.begin(reviewed)
while (review := Review.objects.get()).result is None:
    reviewing.review_piece(reviewed.pk, review.done)
count_waiting()

live = played(start_match([ana, alvaro], "mentiroso", ranked=True, clock=Clock(90, 300)), 7)
Line.objects.create(room=live.pk, author=ana, spectator=False, text="¡Suerte, Álvaro! 🃏")
played(start_match([guest], bots=["casual"], **short), 9)
seating.open_table(host=paco, game="escoba", private=True, **short)
seating.join(match_id=seating.open_table(host=paco, game="escoba", **short).pk, user=ana)
rematch(match_id=friendly.pk, user=eva)

lola, tono, ines = (User.objects.create_user(name) for name in ("Lola", "Toño", "Inés"))
invitations.challenge(sender=lola, name="Toño", game="escoba", ranked=True)
Invitation.objects.update(expires_at=NEVER)
queueing.join(user=ines, ladder="escoba-2")
Ticket.objects.update(seen_at=NEVER)

make_tournament("swiss", ["Ñeca", "Bea", "Cris", "Dani"], organiser=eva, rounds_played=9, name="Acabado")
for system in FORMATS:
    terms = {"organiser": eva, "name": system, "format_options": OPTIONS.get(system, {})}
    in_person = make_tournament(system, 8, options={"seats": 4, "teams": True}, rounds_played=1, **terms)
    first, second, *_ = open_tables(in_person)
    results.enter(table_id=first.pk, by=eva, outcome=by_seed(first))
    reports.send(table=second, sender="a phone", outcome=by_seed(second))

    entrants = [paco if system == "knockout" else "Bot 1", "Bot 2", "Bot 3", "Bot 4"]
    online = make_tournament(system, entrants, online=True, options={"target": 1}, break_seconds=0, **terms)
    advance(online.pk)
    first, second = open_tables(online)
    if system == "knockout":
        seating.get_ready(match_id=first.match_id, user_id=paco.pk, cut="k3J9")
    played(fresh(first.match), 5)
    play_out(fresh(second.match))
    advance(online.pk)

people = {user.username: user for user in (ana, alvaro, eva, paco, guest)}
browsers = {name: browser_of(user) for name, user in people.items()}
Session.objects.update(expire_date=NEVER)
User.objects.filter(is_guest=True).update(last_login=NEVER)
documents = [f"/matches/{reviewed.pk}/replay/review/"]
documents += [f"/api/v1/matches/{match.pk}/record" for match in Match.objects.filter(status="finished")]
documents += [f"/tournaments/{tournament.pk}/export/" for tournament in Tournament.objects.all()]
facts = {
    "password": PASSWORD,
    "tokens": {name: issue_token(user) for name, user in people.items() if not user.is_guest},
    "sessions": {name: browser.cookies["sessionid"].value for name, browser in browsers.items()},
    "documents": {path: browsers["Eva"].get(path).json() for path in documents},
}
let_time_pass(0)

folder = Path(sys.argv[1])
call_command("audit")
call_command("backup", folder / "backup.zip")
with ZipFile(folder / "data-folder.zip", "w", ZIP_DEFLATED) as archive:
    archive.writestr("facts.json", json.dumps(facts))
    # The database is still open, so its write-ahead log is as a crash would leave it.
    for file in settings.DATA_DIR.iterdir():
        if file.is_file():
            archive.write(file, f"data/{file.name}")
