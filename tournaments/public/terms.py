"""A tournament's terms, in plain words."""

from collections.abc import Iterator

from django.utils.translation import gettext, ngettext

from tournaments.engine.league.playing import leaves_slow_unrated
from tournaments.formats.snapshot import Format, Plan
from tournaments.models import Tournament
from tournaments.public.figures import order_in_words
from tournaments.reading.standings import figure
from tournaments.templatetags.tournament_entry import days_in_words


def terms_of(tournament: Tournament) -> list[str]:
    plan = tournament.plan
    if tournament.over_weeks:
        return [*_format(plan), *_calendar(tournament), *_league_play(tournament), *_extras(plan)]
    return [*_format(plan), *_extras(plan), *_seeding(tournament), *_play(tournament)]


def _format(plan: Plan) -> Iterator[str]:
    match plan.format:
        case Format.SWISS:
            yield gettext("Nobody is knocked out: each round you meet others with a score like yours.")
            if plan.rounds:
                yield _counted(
                    ngettext("It has %(n)s round.", "It has %(n)s rounds.", plan.rounds), plan.rounds
                )
        case Format.ROUND_ROBIN:
            yield _round_robin(plan)
        case Format.KNOCKOUT if plan.table_size > 2:
            sentence = ngettext(
                "The best %(n)s of each table goes on.", "The best %(n)s of each table go on.", plan.advancing
            )
            yield _counted(sentence, plan.advancing)
        case Format.KNOCKOUT:
            yield gettext("The winner goes on, and the loser is out.")
        case Format.DOUBLE_KNOCKOUT:
            yield gettext("A first loss sends you to the losers' bracket, and a second puts you out.")
        case Format.LIVES:
            sentence = ngettext(
                "You have %(n)s life, and a loss costs it.",
                "You have %(n)s lives, and each loss costs one.",
                plan.lives,
            )
            yield _counted(sentence, plan.lives)
        case Format.GROUPS_KNOCKOUT:
            yield gettext("Groups of up to %(size)s, with %(n)s from each going on to a knockout.") % {
                "size": plan.group_size,
                "n": plan.advancing,
            }


def _round_robin(plan: Plan) -> str:
    if plan.rounds:
        return _counted(
            ngettext("It has %(n)s matchday.", "It has %(n)s matchdays.", plan.rounds), plan.rounds
        )
    if plan.legs > 1:
        return gettext("Everyone plays everyone else twice, at home and away.")
    return gettext("Everyone plays everyone else once.")


def _extras(plan: Plan) -> Iterator[str]:
    if plan.play_off:
        yield _counted(gettext("The best %(n)s go on to a play-off."), plan.play_off)
    if plan.third_place:
        yield gettext("There is a match for third place.")
    if plan.clubs_apart:
        yield gettext("Club mates are kept apart where the draw allows it.")
    if plan.place_points:
        points = " · ".join(map(figure, plan.place_points))
        yield gettext("Points at each table, from first place to last: %(points)s.") % {"points": points}
    if plan.format in (Format.ROUND_ROBIN, Format.GROUPS_KNOCKOUT):
        yield gettext("Tiebreaks: %(order)s.") % {"order": order_in_words(plan.league_tiebreaks)}
        if plan.simple_league:
            yield gettext(
                "In this tournament, the direct encounter is applied only once, and by points alone."
            )
        else:
            yield gettext(
                "If you leave having played under half of your league matches, none of them counts."
            )
    elif plan.difference_first:
        yield gettext("The difference in game scores is the first tiebreak.")


def _seeding(tournament: Tournament) -> Iterator[str]:
    match tournament.seeding:
        case Tournament.Seeding.RATING:
            yield gettext("Seeds go by rating.")
        case Tournament.Seeding.HAND:
            yield gettext("The organiser chooses the seeds.")
        case Tournament.Seeding.LOT:
            yield gettext("Seeds are drawn by lot, after any that the organiser gives.")
    if tournament.late_entry:
        yield gettext("You can still enter after the start.")
    if tournament.fill_to:
        yield _counted(gettext("Bots bring the field up to %(n)s."), tournament.fill_to)


def _calendar(league: Tournament) -> Iterator[str]:
    days = league.rhythm_days
    yield _counted(
        ngettext("There is a matchday every %(n)s day.", "There is a matchday every %(n)s days.", days), days
    )
    if league.holidays:
        yield gettext("Holidays: %(dates)s.") % {"dates": "; ".join(map(days_in_words, league.holiday_dates))}


def _league_play(league: Tournament) -> Iterator[str]:
    yield gettext(
        "The two sides choose how to play each match: with real cards or, if all have accounts, online."
    )
    sentence = gettext("A result that one side reports stands after %(n)s hours, unless the other objects.")
    yield _counted(sentence, league.confirm_hours)
    if league.rated:
        yield gettext("Online matches count for your rating.")
    if leaves_slow_unrated(league):
        yield gettext("At this league's target, a match by turns does not count for ratings.")


def _play(tournament: Tournament) -> Iterator[str]:
    if not tournament.online:
        yield gettext("It is played in person, with real cards.")
        return
    yield (
        gettext("Matches count for your rating.")
        if tournament.rated
        else gettext("Ratings are not at stake.")
    )
    yield gettext("You have %(turn)s for each turn, and %(reserve)s in reserve.") % {
        "turn": _duration(tournament.clock.turn),
        "reserve": _duration(tournament.clock.reserve),
    }
    yield gettext("Whoever is not at the table within %(time)s loses by walkover.") % {
        "time": _duration(tournament.grace_seconds)
    }
    if tournament.round_minutes:
        yield gettext("After %(time)s, a match ends on the score so far.") % {
            "time": _duration(60 * tournament.round_minutes)
        }


def _counted(sentence: str, count: int) -> str:
    return sentence % {"n": count}


def _duration(seconds: int) -> str:
    return (
        f"{seconds}\N{NO-BREAK SPACE}s"
        if seconds % 60 or not seconds
        else f"{seconds // 60}\N{NO-BREAK SPACE}min"
    )
