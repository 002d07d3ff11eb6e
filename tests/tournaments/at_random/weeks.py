"""What organisers, entrants and the site may do to a league, each with its details chosen at random."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from games.matches.play import leaving
from tests import tables
from tests.tournaments.at_random.evening import Evening
from tests.tournaments.building import fresh, open_tables
from tournaments.engine.advance import advance
from tournaments.engine.league import calendar, playing, reports, times
from tournaments.engine.league.state import for_states, states_of
from tournaments.engine.stages import undecided
from tournaments.leagues import links
from tournaments.models import Arrangement


class Weeks(Evening):
    def acts(self):
        """Those that are logged, whoever does them."""
        league = fresh(self.tournament)
        if league.status in ("draft", "open"):
            return [self.add, self.remove, self.seed, self.claim, *[self.start] * 8]
        mending = [self.correct, self.clear, self.move, self.postpone, self.accept_time] * 2
        rare = [self.withdraw, self.disqualify, self.add, self.claim, self.rename, self.substitute]
        rare += [self.pause, self.finish_now, self.cancel, *[self.resume] * 20 * (league.status == "paused")]
        onward = [self.enter, self.enter, self.confirm] if open_tables(league) else [self.draw]
        return [*mending, *rare, *onward * 10]

    def date(self):
        return timezone.now() + timedelta(hours=self.rng.randint(-24, 1000))

    def side(self, act):
        """A table's state, and one of its sides that may do this."""
        league = fresh(self.tournament)
        states = states_of(league, for_states(undecided(league).order_by("pk")))
        pk, side = self.any(
            (pk, side) for pk in states for side in states[pk].sides if act in states[pk].may(side)
        )
        return states[pk], {"table_id": pk, "entrant_id": side}

    def move(self):
        moved = self.any(self.tournament.rounds.all())
        calendar.move_round(moved.pk, self.by, self.date(), with_later=self.any([True, False]))

    def postpone(self):
        calendar.postpone(self.any(open_tables(self.tournament)).pk, self.by, self.date())

    def claim(self):
        member = self.any(self.tournament.members.filter(user=None))
        links.make(**self.it, entrant_id=member.entrant_id)
        key = self.any(
            self.tournament.entrants.filter(pk=member.entrant_id).values_list("link__key", flat=True)
        )
        user = User.objects.create(username=next(self.names).replace(" ", ""))
        links.claim(tournament_id=self.tournament.pk, key=key or "", user=user, member_id=member.pk)

    def accept_time(self):
        state, side = self.side("propose")
        at = timezone.now() + timedelta(minutes=self.rng.randint(5, 5000))
        times.propose(**side, at=at)
        times.accept(**side | {"entrant_id": state.opponent_of(side["entrant_id"])}, at=at)

    def confirm(self):
        state, side = self.side("confirm")
        reports.confirm(**side, mark=state.report_by(state.opponent_of(side["entrant_id"])).mark)

    def go_on(self):
        online = [self.meet_online, self.meet_online, self.play_online]
        self.any([*[self.report] * 3, self.object_to, self.take_back, self.let_reports_stand, *online])()
        advance(self.tournament.pk)

    def report(self):
        side = self.side("report")[1]
        reports.report(**side, outcome=self.outcome(undecided(self.tournament).get(pk=side["table_id"])))

    def object_to(self):
        reports.object_to(**self.side("object")[1])

    def take_back(self):
        reports.take_back(**self.side("take_back")[1])

    def let_reports_stand(self):
        Arrangement.objects.exclude(stands_at=None).update(stands_at=self.tournament.created_at)
        tables.let_time_pass(0)

    def meet_online(self):
        (state, side), pace = self.side("offer"), self.any(["live", "slow"])
        playing.offer(**side, pace=pace)
        match = playing.accept(**side | {"entrant_id": state.opponent_of(side["entrant_id"])}, pace=pace)
        self.any([self.begin, self.play, lambda _match: None])(tables.fresh(match))

    def play_online(self):
        match = self.any(each.match for each in open_tables(self.tournament) if each.match)
        if match.is_over or self.rng.random() < 0.3:  # Before the deal, that frees the table.
            leaving.resign(match_id=match.pk, user_id=match.seated[0].user_id)
        else:
            self.play(match)
