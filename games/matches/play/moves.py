"""The path of a move, be it a person's, a bot's or a timeout's: `decide`, `commit`, and then `announce`."""

import logging
import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.db import Error, transaction
from django.utils import timezone, translation

from common import feeds
from common.refusals import Refusal
from common.types import Json
from common.write_turns import urgent
from games.bots.levels import automatic_player, luck_of
from games.matches.models import Match
from games.matches.output import news
from games.matches.play import reading, store
from games.matches.play.bots import ask_bot
from games.matches.play.changes import announce, locked
from games.matches.play.decide import Attempt, Change, Mover, decide, forced_attempt
from games.matches.timing import downtime

logger = logging.getLogger(__name__)


class MoveFailed(Exception):
    """An attempt met an unexpected error, which has been logged."""


Outcome = Change | Refusal | MoveFailed


@urgent()
def make_together(attempts: Sequence[Attempt], known: Sequence[Match] = ()) -> dict[Attempt, Outcome]:
    """One read and one commit for all, with no lock. The caller then announces the changes.

    An attempt that would keep the others waiting gets no outcome, and is for `make_alone`: its match is busy,
    an outage awaits its credit, it ends the match and so needs the ladder's lock, or the match has people
    to notify, being neither live nor solo.

    `known` matches are guesses, and are not read. An attempt at one has an outcome only if it is stored.
    """
    downtime.follow_clock()
    guesses = {match.id: match for match in known}
    unknown = {attempt.match_id for attempt in attempts} - guesses.keys()
    matches = guesses | (reading.read_matches(unknown) if unknown else {})
    now = timezone.now()
    outcomes: dict[Attempt, Outcome] = {}
    decided: dict[Change, Attempt] = {}
    for attempt in attempts:
        match = matches.pop(attempt.match_id, None)  # so that each takes only its first
        if match and (match.is_live or match.is_solo):
            outcome = _outcome(match, attempt, now)
            if not isinstance(outcome, Change):
                outcomes[attempt] = outcome
            elif not outcome.ending:
                decided[outcome] = attempt
    for change in store.commit(list(decided), up_since=now - downtime.MAX_SILENCE):
        outcomes[decided[change]] = change
        guesses.pop(change.match.id, None)
    return {attempt: outcome for attempt, outcome in outcomes.items() if attempt.match_id not in guesses}


def _outcome(match: Match, attempt: Attempt, now: datetime) -> Outcome:
    try:
        return decide(match, attempt, now)
    except Refusal as refusal:
        if attempt.language == translation.get_language():
            return refusal
        # Only now, since changing the language for every move would slow them all.
        with translation.override(attempt.language):
            return _outcome(match, replace(attempt, language=translation.get_language()), now)
    except Exception:
        logger.exception("A move failed in match %s", match.id)
        return MoveFailed()


@urgent()
def make_alone(attempt: Attempt) -> None:
    """A batch of one, which waits for its match's lock and so is either made or refused."""
    downtime.credit_outage()
    with locked(attempt.match_id) as match:
        make_locked(match, attempt)


def make_locked(match: Match, attempt: Attempt) -> None:
    """For a caller that holds the match's lock. Any moves that this one leaves forced are made with it."""
    mover, match = match.seat_to_move, _make(match, attempt)
    while forced := forced_attempt(match):
        match = _make(match, forced)
    if not match.is_live:
        if mover and attempt.by is Mover.CLOCK:
            news.tell_of_timeout(match, mover.number)
        elif attempt.user_id:
            news.forget_timeout(match, attempt.user_id)
        news.call_players(match)
        feeds.changed("matches")


def _make(match: Match, attempt: Attempt) -> Match:
    [change] = store.commit([decide(match, attempt, timezone.now())])
    transaction.on_commit(partial(announce, change.match, change.events))
    return change.match


def choose_move(match: Match, *, effort: float = 1) -> Json:
    """What the site plays for the seat to move: its bot's choice, or else the automatic player's."""
    seat = match.seat_to_move
    assert seat
    assert match.position
    if seat.bot and match.shared_deal:
        # Neither hurried nor stood in for: if it fails, the sweep asks it again.
        return ask_bot(match, seat.bot, luck_of(match.shuffle, match.version - match.start_version))
    if seat.bot:
        try:
            return ask_bot(match, seat.bot, random.Random(), effort=effort)
        except Error:
            raise  # the database's fault, so the sweep will ask the bot again
        except Exception:
            logger.exception("The %s bot gave no move in match %s", seat.bot, match.id)
    view = match.position.view(seat.number)
    return match.rules.parse_move(automatic_player(match.game)(view, [], random.Random()))
