"""The people, matches and tournaments that the table speaks of, each at the stage where its rows can work."""

import json
import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.utils import timezone

from accounts import mail
from accounts.admission.models import Application, InvitationLink
from accounts.models import Block, Report, User
from accounts.moderation import acts
from accounts.moderation.blocks import WARY_FOR
from accounts.moderation.players import Player
from accounts.notifications.delivery import push_keys
from accounts.notifications.delivery.mail import unsubscribe_key
from accounts.notifications.inbox import notify
from accounts.tokens import issue_token
from games.bots.review import write_review
from games.matches.models import ClockPreset, MatchTarget, SlowClock
from games.matches.play import leaving
from games.matches.setup import seating
from games.matches.setup.rematch import rematch
from games.ratings.rebuild import set_void
from games.web.deals import daily, friends
from games.web.deals.models import DailyTry, Score
from games.web.matchmaking import invitations, slow_challenges
from games.web.matchmaking.models import Invitation, Ticket
from games.web.profiles.counting import count_waiting
from games.web.replay.models import Review
from games.web.replay.reviewing import played_match
from tests.access.rows import (
    NOBODY,
    ORGANISERS,
    OTHER,
    PLAYER,
    PROGRAM,
    STAFF,
    SUPERUSER,
)
from tests.conftest import PASSWORD
from tests.games.practice.puzzle_building import make_mistake, make_puzzle
from tests.tables import fresh, play_turn, start_match
from tests.tournaments.building import add_entrant, decide_round, league, make_tournament, open_tables
from tests.tournaments.seasons.building import make_season, member, merge
from tournaments.desk import reports
from tournaments.engine import control, results
from tournaments.engine.league import times
from tournaments.entry import lineups, registration
from tournaments.models import PersonalLink, Table, Tournament

CARD = re.compile(r'"\d{1,2}[oceb]"')
JOINED = datetime(2026, 1, 1, 12, tzinfo=timezone.get_default_timezone())
PAIRS = {"seats": 4, "teams": True}


@dataclass(frozen=True)
class Secret:
    what: str
    text: str
    known_to: set[str]
    #: It is a secret only at addresses with this in them.
    at: str = ""
    #: Whoever has this in the address may see it.
    unless: str | None = None

    def is_kept_from(self, role, url):
        return role not in self.known_to and self.at in url and (self.unless or self.text) not in url


def cards_in(value):
    return set(CARD.findall(json.dumps(value)))


def hidden_cards(match, roles_by_seat):
    """Each card of the stock and the hands, and the roles that may see it."""
    hidden = dict.fromkeys(cards_in([match.state["stock"], match.state["hands"]]), NOBODY)
    for hand, roles in zip(match.state["hands"], roles_by_seat, strict=False):
        hidden |= dict.fromkeys(cards_in(hand), roles)
    assert len(hidden) > 30
    return hidden


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def played_a_little(players, **table):
    """A finished match, which the last of `players` resigned."""
    match = play_turn(play_turn(start_match(players, **table)))
    leaving.resign(match_id=match.id, user_id=players[-1].pk)
    return fresh(match)


class World:
    def __init__(self):
        self.users, self.ids, self.secrets = {}, {}, []
        self._add_people()
        self._add_newcomers()
        self._add_device()
        self._add_matches()
        self._add_daily_deal()
        self._add_queue()
        self._add_practice()
        self._add_settings()
        self._add_own_league()
        self.ids |= self._tournaments_of(self.users["organiser"], ORGANISERS)

        for tournament in Tournament.objects.all():
            tournament.co_organisers.add(self.users["co-organiser"])
        # The organiser only helps with the leagues, and so is under the limit on publishing another event.
        self.users["organiser"].co_organised.add(*Tournament.objects.filter(over_weeks=True))
        Tournament.objects.filter(over_weeks=True).update(organiser=self.users["host"])
        self._add_seasons()
        #: The same names, for the tournaments that the other player organises.
        self.rivals = self._tournaments_of(self.users["other"], OTHER)

    def _add_seasons(self):
        def season(name, /, *fields, **terms):
            made = make_season(*fields, organiser=self.users["organiser"], **terms)
            made.co_organisers.add(self.users["co-organiser"])
            self.ids[name] = made.pk
            return made

        played = season("season", ["Pepe", "Lola"], ["José", "Dolores", "Luis Ruiz"], ["Pepe", "Luis"])
        self.ids |= {name.lower(): member(played, name) for name in ("Pepe", "José", "Lola", "Dolores")}
        merge(played, "Lola", "Dolores")
        self.ids["season_event"] = played.events.first().pk
        season("empty_season")
        season("past_season", finished_at=timezone.now())
        hidden = season("private_season", private=True, name="A private season")
        Tournament.objects.filter(pk=self.ids["running"]).update(season=hidden)
        Tournament.objects.filter(pk=self.ids["private"]).update(season=self.ids["past_season"])
        self.secrets += [
            Secret("a private season", hidden.name, ORGANISERS | SUPERUSER, unless=hidden.pk),
            Secret("a private season's address", hidden.pk, ORGANISERS | SUPERUSER),
        ]

    def _add_people(self):
        roles = ["player", "other", "organiser", "co-organiser", "moderator", "superuser"]
        for name in [*roles, "friend", "host", "pest", "quitter", "suspended", "suspended_staff"]:
            self.users[name] = user = User.objects.create_user(
                name,
                f"{name}@example.org",
                PASSWORD,
                date_joined=JOINED,
                is_staff=name in STAFF | {"suspended_staff"},
                is_superuser=name in SUPERUSER,
                is_active=not name.startswith("suspended"),
            )
            self.ids[name] = user.pk
        self.users["guest"] = User.objects.create_user("guest", is_guest=True)
        powers = Permission.objects.filter(codename__in=["change_user", "change_report"])
        self.users["moderator"].user_permissions.set(powers)
        self.sessions = {role: session_of(self.users[role]) for role in [*roles, "guest"]}

        player, pest, friend = (self.users[name] for name in ("player", "pest", "friend"))
        self.token = issue_token(player, name="name-of-a-token")
        player.follows.create(followed=self.users["host"])
        report = Report.objects.create(reporter=player, reported=pest, reason="spam", note="note-of-a-report")
        news = {"about": "news", "url": "/page-of-a-notification/", "facts": {"tournament": "Copa"}}
        notify([player.pk], "off_waiting_list", **news)
        self.ids |= {
            "helper": self.ids["co-organiser"],
            "token": player.tokens.get().pk,
            "block": old_block(player, pest).pk,
            "report": report.pk,
            "act": acts.do(Player(pest), "warn", staff=self.users["superuser"], reason="reason-of-an-act").pk,
            "friend_36": user_pk_to_url_str(friend),
            "reset_key": default_token_generator.make_token(friend),
            "confirmation_key": mail.keys.make_token(player),
        }
        self.secrets += [
            Secret("an email", player.email, PLAYER | STAFF),
            Secret("a password's hash", player.password.split("$")[-1], NOBODY),
            Secret("a token", self.token, NOBODY),
            Secret("a token's hash", player.tokens.get().digest, NOBODY),
            Secret("a token's name", "name-of-a-token", PLAYER | SUPERUSER),
            Secret("a notification", "page-of-a-notification", PLAYER | PROGRAM),
            Secret("a report's note", report.note, PLAYER | STAFF),
            Secret("why another was warned", "reason-of-an-act", STAFF),
        ]

    def _add_newcomers(self):
        link = InvitationLink.objects.create(expires_at=timezone.now() + timedelta(days=1))
        applicant = User.objects.create_user("name-of-an-applicant", is_active=False)
        application = Application.objects.create(user=applicant, introduction="words-of-an-applicant")
        self.ids |= {"invitation_link": link.pk, "application": application.pk}
        self.secrets += [
            Secret("an invitation to the site", link.key, SUPERUSER),
            Secret("an applicant", applicant.username, SUPERUSER),
            Secret("an applicant's introduction", application.introduction, SUPERUSER),
        ]

    def _add_device(self):
        player = self.users["player"]
        self.device = player.devices.create(endpoint="address-of-a-device", cookie="cookieofadevice")
        self.ids["unsubscribe_key"] = unsubscribe_key(player)
        self.secrets += [
            Secret("a push address", self.device.endpoint, NOBODY),
            Secret("the push key", f"{push_keys.private_key().private_numbers().private_value:x}", NOBODY),
        ]

    def _add_matches(self):
        player, other, friend, host, pest, quitter = (
            self.users[name] for name in ("player", "other", "friend", "host", "pest", "quitter")
        )

        def table(host, **terms):
            return seating.open_table(host=host, game="escoba", **terms)

        against_bot = start_match([player], bots=["casual"])
        offering_rematch = played_a_little([player, friend])
        matches = {
            "offering_rematch": offering_rematch,
            "open": table(player, options={"seats": 3}),
            "open_private": table(player, private=True),
            "open_to_all": table(host),
            "open_to_pest": table(pest),
            "open_rematch": rematch(match_id=offering_rematch.id, user=friend),
            "live": start_match([player, other]),
            "live_private": start_match([player, other], private=True),
            "against_bot": play_turn(against_bot) if against_bot.seat_to_move.bot else against_bot,
            "finished": played_a_little([player, quitter], ranked=True),
            "finished_private": played_a_little([player, friend], private=True),
            "voided": played_a_little([host, quitter], ranked=True),
            "open_ranked": table(host, ranked=True),
        }
        seating.join(match_id=matches["open"].id, user=other)
        set_void([matches["voided"].id], void=True)
        self.ids["sent_deal"] = friends.send(matches["finished_private"], friend).pk
        count_waiting(limit=len(matches))
        for name, match in matches.items():
            self.ids[name] = match.id
            if not match.is_over:
                self.secrets.append(Secret(f"the seed of {name}", match.seed, NOBODY))
            if match.private:
                players = {seat.user.username for seat in match.seated} | PROGRAM | SUPERUSER
                self.secrets.append(Secret(f"the link of {name}", match.id, players))
            if name.startswith("live"):
                for card, roles in hidden_cards(match, [PLAYER | PROGRAM, OTHER]).items():
                    self.secrets.append(Secret("a hidden card", card, roles, at=match.id))

    def _add_daily_deal(self):
        """Two people who are none of the roles have played it, and one of them is on the board."""
        daily.deal_of(JOINED.date()).save()
        live, ended = (daily.start(self.users[name]) for name in ("host", "friend"))
        leaving.resign(match_id=ended.id, user_id=self.users["friend"].pk)
        DailyTry.objects.filter(match=ended).update(points=87, conceded=78)
        Review.objects.create(
            match=ended, total=1, done=1, result={"seats": [{"said": "words-of-a-review"}, {}], "remarks": []}
        )
        self.ids |= {"daily_live": live.id, "daily_ended": ended.id}
        self.secrets += [
            Secret("the daily deal's seed", live.seed, NOBODY),
            Secret("a daily score", str(Score(87, 78)), NOBODY),
            Secret("a daily deal's review", "words-of-a-review", NOBODY),
        ]
        for match in (live, ended):
            self.secrets.append(Secret("the link of a daily deal", match.id, SUPERUSER))
            self.secrets += [
                Secret("a card of the daily deal", card, NOBODY, at=match.id)
                for card in cards_in(match.state)
            ]

    def _add_practice(self):
        mistake = make_mistake(self.users["player"], self.users["host"])
        self.ids |= {"puzzle": make_puzzle().pk, "mistake": mistake.pk, "reviewed": mistake.match_id}
        self.better_move = mistake.remark["better"]
        result = write_review(played_match(mistake.match), [mistake.remark])
        Review.objects.create(match=mistake.match, total=1, done=1, result=result)

    def _add_queue(self):
        now = timezone.now()
        Ticket.objects.create(
            user=self.users["player"], ladder="escoba-2", joined_at=now - timedelta(minutes=1)
        )
        for name, sender, to in (("challenge", "other", "player"), ("challenge_to_guest", "friend", "guest")):
            sent = invitations.challenge(sender=self.users[sender], name=to, game="escoba", ranked=False)
            self.ids[name] = sent.pk
        terms = {"game": "escoba", "ranked": False, "clock": SlowClock(3)}
        slow = slow_challenges.send(sender=self.users["other"], name="player", **terms)
        self.ids |= {"slow_challenge": slow.pk, "kept_table": slow.match_id}
        Invitation.objects.update(expires_at=now + timedelta(hours=1))

    def _add_own_league(self):
        player, now = self.users["player"], timezone.now()
        made = league([player, "B", "C", "D"], organiser=self.users["organiser"])
        tables = made.rounds.first().tables
        own = tables.get(places__entrant__members__user=player)
        rival = own.places.exclude(entrant__members__user=player).get().entrant
        link = PersonalLink.objects.create(entrant=rival)
        times.propose(table_id=own.pk, entrant_id=rival.pk, at=now + timedelta(days=2))
        self.secrets.append(Secret("a personal link", link.key, ORGANISERS))
        self.ids |= {
            "own_league": made.pk,
            "own_match": own.pk,
            "match_of_others": tables.exclude(pk=own.pk).get().pk,
            "link": link.pk,
            "link_key": link.key,
            "linked": rival.pk,
            "unclaimed": rival.members.get().pk,
            "tomorrow": (now + timedelta(days=1)).isoformat(),
        }

    def _add_settings(self):
        self.ids |= {
            "target": MatchTarget.objects.filter(enabled=True, is_default=False).first().pk,
            "clock": ClockPreset.objects.filter(enabled=True, is_default=False).first().pk,
            "group": Group.objects.create(name="Helpers").pk,
            "tournament_type": ContentType.objects.get_for_model(Tournament).pk,
        }

    def _tournaments_of(self, organiser, roles):
        player, friend = self.users["player"], self.users["friend"]

        def make(entrants=(player, "B", "C", "D"), **terms):
            soon = timezone.now() + timedelta(minutes=30)
            return make_tournament("swiss", entrants, organiser=organiser, starts_at=soon, **terms)

        made = {
            "draft": make(4, status="draft", name=f"The draft of {organiser}"),
            "entering": make(check_in_minutes=60),
            "pairs": make(0, options=PAIRS),
            "private": make(0, online=True, private=True, name=f"The private cup of {organiser}"),
            "running": make(started=True, late_entry=True),
            "between": make(started=True),
            "drawn": make(started=True),
            "calendar": league(organiser=organiser),
        }
        decide_round(made["between"])
        made["missed"] = make(("A", "B", "C", "D", player), started=True)
        # Online only now, and never due, so that a running site does not play it out.
        Tournament.objects.filter(pk=made["missed"].pk).update(online=True)
        made["missed"].entrants.filter(members__user=player).update(away=True)
        if roles == ORGANISERS:
            made["paused"] = make(started=True, recurs="weekly")
            made["ended"] = make(2, rounds_played=9)
            control.pause(tournament_id=made["paused"].pk, by=organiser)
        for user in (player, friend):
            inviting = registration.enter(tournament_id=made["pairs"].pk, user=user)
        lineups.invite_partner(tournament_id=made["pairs"].pk, user=friend, username="player")
        table = open_tables(made["running"])[0]
        reports.send(table=table, sender="a phone", outcome=results.Outcome(places=(1, 2)))
        entrant = made["entering"].entrants.get(members__user=player)

        draft, private = made["draft"], made["private"]
        self.secrets += [
            Secret("a draft", draft.name, roles | SUPERUSER),
            Secret("a private tournament", private.name, roles | SUPERUSER, unless=private.pk),
            Secret("a private tournament's address", private.pk, roles | SUPERUSER),
            Secret("an invitation's key", private.invitation, roles),
            Secret("a table's key", table.key, roles),
        ]
        return {name: tournament.pk for name, tournament in made.items()} | {
            "key": private.invitation,
            "announcement": made["running"].announcements.create(author=organiser, text="A las 8").pk,
            "to_postpone": open_tables(made["calendar"])[0].pk,
            "absentee": made["missed"].entrants.get(away=True).pk,
            "entrant": entrant.pk,
            "member": entrant.members.get().pk,
            "invitation": inviting.invitation.pk,
            "playing": made["running"].entrants.first().pk,
            "left_out": add_entrant(made["between"], "Late", status="withdrawn").pk,
            "first_seed": made["drawn"].entrants.get(seed=1).pk,
            "second_seed": made["drawn"].entrants.get(seed=2).pk,
            "table": table.pk,
            "last_act": made["between"].log.first().pk,
            "slip": table.key,
            "version": reports.versions_of(table)[0].id,
            "decided": Table.objects.filter(round__tournament=made["between"])[0].pk,
        }


def old_block(blocker, blocked):
    """A fresh one would also keep every visitor from the blocker's public tables."""
    block = Block.objects.create(blocker=blocker, blocked=blocked)
    Block.objects.filter(pk=block.pk).update(created_at=timezone.now() - WARY_FOR)
    return block
