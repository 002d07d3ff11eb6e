"""The lobby's parts, and what every page shows: the notices, and the count on the lobby's tab."""

from collections.abc import Collection

from accounts.presence import listed_here
from common.feeds import Feed, Reader, draw, users_among
from games.matches.output.chat import UNREAD_CHAT
from games.matches.output.notices import Due, due_to, worded
from games.web.lobby import drawing
from games.web.lobby.club import latest_news
from games.web.lobby.listings import GameListing, games_on_offer
from games.web.lobby.own import OwnMatch, count_turns, own_matches
from games.web.lobby.people import Ties, people_for, ties_of
from games.web.lobby.tables import PublicTables, public_tables


def _read_notices(readers: Collection[Reader]) -> dict[Reader, Due]:
    due = due_to(users_among(readers))
    return {reader: due.get(reader.user_id, ()) for reader in readers if reader.user_id}


def _render_notices(due: Due) -> str:
    return draw("lobby/notices.html", {"notices": worded(due)})


NOTICES = Feed(
    "notices", read=_read_notices, render=_render_notices, topic="matches queue tournaments", pace=0.5
)


def _read_waiting(readers: Collection[Reader]) -> dict[Reader, int]:
    counts = count_turns(users_among(readers))
    return {reader: counts.get(reader.user_id, 0) for reader in readers if reader.user_id}


def _render_waiting(count: int) -> str:
    return draw("lobby/waiting.html", {"count": count})


WAITING = Feed("waiting", read=_read_waiting, render=_render_waiting, topic="matches", pace=1)


def _read_games(readers: Collection[Reader]) -> dict[Reader, tuple[GameListing, ...]]:
    return dict.fromkeys(readers, games_on_offer())


GAMES = Feed("games", read=_read_games, render=lambda games: draw("lobby/games.html", {"games": games}))


def _read_own(readers: Collection[Reader]) -> dict[Reader, tuple[OwnMatch, ...]]:
    own = own_matches(users_among(readers))
    return {reader: own.get(reader.user_id or 0, ()) for reader in readers}


MY_TABLES = Feed("my_tables", read=_read_own, render=drawing.own, topic=f"matches {UNREAD_CHAT}", pace=1)


def _read_public(readers: Collection[Reader]) -> dict[Reader, tuple[PublicTables, bool]]:
    tables = public_tables({reader.user_id for reader in readers})
    return {reader: (tables[reader.user_id], reader.args == ("member",)) for reader in readers}


# The argument chooses between buttons, and gives no right to anything.
TABLES = Feed(
    "tables", read=_read_public, render=drawing.public, args="member|guest", topic="matches", pace=1
)


def _read_club(readers: Collection[Reader]) -> dict[Reader, drawing.Club]:
    news, here, ties = latest_news(), listed_here(), ties_of(users_among(readers))
    recent = [player for result in news.results for player in result.players if player.can_be_challenged]

    def club_for(user_id: int | None) -> drawing.Club:
        own = ties.get(user_id or 0) or Ties()
        people = people_for(user_id, own, here, recent)
        return drawing.Club(
            people, news.event_for(user_id), news.results_without(own.kept_apart), news.podiums
        )

    # A reader with no ties, who is not among those shown, sees what any other such reader does.
    for_a_visitor = club_for(None)
    particular = {*ties, *news.own_events, *(person.member.user_id for person in for_a_visitor.people.shown)}
    one_of_the_crowd = next((club_for(pk) for pk in here if pk not in particular), for_a_visitor)
    return {
        reader: club_for(reader.user_id)
        if reader.user_id in particular
        else (one_of_the_crowd if reader.user_id in here else for_a_visitor)
        for reader in readers
    }


CLUB = Feed("club", read=_read_club, render=drawing.club, pace=2)
