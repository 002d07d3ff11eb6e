"""What organisers and players may do to a tournament, each with its details chosen at random."""

from datetime import timedelta
from itertools import count
from types import SimpleNamespace

from django.utils import timezone

from accounts.models import User
from games.matches.models import Match
from games.matches.play import leaving
from games.matches.play.timeouts import sweep
from games.matches.setup import seating
from tests import tables
from tests.tournaments.building import fresh, open_tables
from tournaments.desk import organisers, reports
from tournaments.engine import absence, control, corrections, length, reseating, results
from tournaments.engine.advance import advance
from tournaments.engine.rehearsal import random_outcome
from tournaments.engine.rounds import draw_next
from tournaments.engine.start import start
from tournaments.entry import lineups, publishing, registration, roster
from tournaments.entry.names import Unanswered
from tournaments.models import Table


class NothingToDo(Exception):
    pass


class Evening:
    def __init__(self, tournament, rng):
        self.tournament, self.rng, self.by = tournament, rng, tournament.organiser
        self.it = {"tournament_id": tournament.pk, "by": self.by}
        self.names = (f"Guest {number}" for number in count())

    def any(self, found):
        if not (found := list(found)):
            raise NothingToDo
        return self.rng.choice(found)

    def entrant(self, **which):
        return self.any(self.tournament.entrants.filter(**which)).pk

    def decided(self):
        return self.any(Table.objects.exclude(decided_at=None).order_by("-pk")[:6])

    def outcome(self, table):
        seated = [place.entrant_id for place in table.places.all()]
        played = random_outcome(len(seated), 21, self.rng)
        return results.Outcome(
            played.places, played.scores, [each for each in seated if self.rng.random() < 0.08]
        )

    def acts(self):
        """The organiser's, each as many times as it is likely."""
        tournament = fresh(self.tournament)
        always = [self.add, self.rename, self.substitute, self.retitle, self.appoint, self.dismiss]
        if tournament.status in ("draft", "open"):
            listing = [self.publish, self.add, self.remove, self.tick, self.seed, self.edit, self.cancel]
            return [*always, *listing, *[self.start] * 4]
        mending = [self.correct, self.clear, self.withdraw, self.disqualify, self.swap, self.add] * 2
        rare = [self.pause, self.set_rounds, self.finish_now, self.cancel, self.let_in, self.come_back]
        if tournament.status == "paused":
            rare += [self.resume] * 20
        onward = self.enter if open_tables(tournament) else self.draw
        return [*always, *mending, *rare, *[onward] * (6 if tournament.online else 30)]

    def publish(self):
        publishing.publish(**self.it)

    def edit(self):
        later = timezone.localtime() + timedelta(days=1)
        publishing.edit(
            **self.it, terms=self.any([{"capacity": self.rng.randint(8, 16)}, {"starts_at": later}])
        )

    def retitle(self):
        if fresh(self.tournament).status == "draft":  # whose terms are nobody's business yet
            raise NothingToDo
        publishing.edit(**self.it, terms={"name": next(self.names)})

    def add(self):
        lineups = [
            [next(self.names) for _ in range(self.tournament.entrant_size)]
            for _ in range(self.any([1, 1, 2]))
        ]
        rows = [SimpleNamespace(name=" / ".join(each), members=each, seed=None, club="") for each in lineups]
        answering(registration.add_entrants, **self.it, rows=rows)

    def let_in(self):
        answering(roster.let_in, **self.it, entrant_id=self.entrant(first_round=None))

    def remove(self):
        roster.remove(**self.it, entrant_id=self.entrant())

    def tick(self):
        roster.set_checked_in(**self.it, entrant_id=self.entrant(), checked_in=self.rng.random() < 0.7)

    def seed(self):
        roster.set_seed(**self.it, entrant_id=self.entrant(), seed=self.any([None, 1, 2, 3]))

    def rename(self):
        member = self.any(self.tournament.members.all())
        names = {"name": self.any(["", next(self.names)]), "players": {member.pk: next(self.names)}}
        roster.rename(**self.it, entrant_id=member.entrant_id, **names)

    def substitute(self):
        member = self.any(self.tournament.members.all())
        if self.tournament.online:
            lineups.substitute_bot(**self.it, member_id=member.pk, level="random")
        else:
            lineups.substitute_by_name(**self.it, member_id=member.pk, name=next(self.names))

    def appoint(self):
        organisers.appoint(**self.it, name=self.any(User.objects.order_by("pk")).username)

    def dismiss(self):
        organisers.dismiss(**self.it, user_id=self.any(self.tournament.co_organisers.order_by("pk")).pk)

    def start(self):
        start(**self.it, rng=self.rng)

    def draw(self):
        draw_next(**self.it)

    def enter(self):
        table = self.any(open_tables(self.tournament))
        results.enter(table_id=table.pk, by=self.by, outcome=self.outcome(table))

    def correct(self):
        table = self.decided()
        corrections.correct(table_id=table.pk, by=self.by, outcome=self.outcome(table), replay=True)

    def clear(self):
        corrections.clear(table_id=self.decided().pk, by=self.by)

    def withdraw(self):
        control.withdraw(entrant_id=self.entrant(), by=self.by)

    def disqualify(self):
        control.disqualify(entrant_id=self.entrant(), by=self.by)

    def come_back(self):
        absence.come_back(**self.it, entrant_id=self.entrant(away=True))

    def swap(self):
        reseating.swap(**self.it, one=self.entrant(), other=self.entrant())

    def set_rounds(self):
        length.set_rounds(**self.it, rounds=self.rng.randint(1, 4))

    def finish_now(self):
        length.finish_now(**self.it)

    def pause(self):
        control.pause(**self.it)

    def resume(self):
        control.resume(**self.it)

    def cancel(self):
        control.cancel(**self.it)

    def go_on(self):
        """What happens with no act of the organiser's."""
        if not self.tournament.online:
            table = self.any(open_tables(self.tournament))
            return reports.send(table=table, sender=self.any("ab"), outcome=self.outcome(table))
        advance(self.tournament.pk)
        for table in open_tables(self.tournament):
            if table.match and not table.match.is_over:
                self.any([self.begin, self.play, self.play, self.play, lambda match: None])(table.match)
        if self.rng.random() < 0.15:
            Match.objects.filter(status="starting").update(due_at=self.tournament.created_at)
            sweep()
        return advance(self.tournament.pk)

    def begin(self, match):
        for seat in match.seated:
            if seat.user_id and match.status == "starting":
                seating.get_ready(match_id=match.pk, user_id=seat.user_id, cut="")

    def play(self, match):
        """Most end in resignations, which take less time."""
        self.begin(match)
        people = [seat for seat in match.seated if seat.user_id and not seat.left]
        for seat in self.rng.sample(people, len(people)) if self.rng.random() < 0.9 else ():
            if not tables.fresh(match).is_over:
                leaving.resign(match_id=match.pk, user_id=seat.user_id)
        tables.play_out(tables.fresh(match))


def answering(act, **arguments):
    try:
        act(**arguments)
    except Unanswered as asked:
        act(**arguments, answered=asked.questions)
