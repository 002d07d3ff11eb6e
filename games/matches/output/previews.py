"""What a chat shows of a match: the result of one that is public and finished, and nothing of any other."""

from django.urls import reverse
from django.utils.translation import gettext, ngettext

from accounts.site.previews import LinkPreview
from common.previews.drawing import Picture, ScoreRow
from games.matches.models import Match, Seat
from games.matches.output.describe import describe, game_title, seat_name
from games.matches.output.rulings import ruling_on


def has_picture(match: Match) -> bool:
    return match.status == Match.Status.FINISHED and not match.private


def link_preview(match: Match, path: str) -> LinkPreview:
    if match.private:
        return LinkPreview(path=path)
    if not has_picture(match):
        return LinkPreview(path=path, title=game_title(match.game), description=describe(match))
    return LinkPreview(
        path=path,
        title=" · ".join(_names(seats) for _, _, seats in _sides(match)),
        description=describe(match),
        picture=reverse("replay:preview", args=[match.pk]),
    )


def picture_of(match: Match) -> Picture:
    sides, ruling = _sides(match), ruling_on(match)
    left = " · ".join(f"{seat_name(seat)}: {seat.get_left_display()}" for seat in match.seated if seat.left)
    winners = [seat for place, _, seats in sides if place == 1 for seat in seats]
    if ruling or len(winners) > len(sides[0][2]):
        title = gettext("As it was played") if ruling else gettext("It ended level")
    else:
        title = ngettext("%(names)s wins", "%(names)s win", len(winners)) % {"names": _names(winners)}
    return Picture(
        heading=describe(match),
        title=title,
        rows=tuple(ScoreRow(place, _names(seats), str(score)) for place, score, seats in sides),
        notes=(ruling.text if ruling else left,),
    )


def _sides(match: Match) -> list[tuple[int, int, list[Seat]]]:
    """The place, score and seats of each, from the first."""
    assert match.result
    seats = ([seat for seat in match.seated if seat.number in side] for side in match.sides)
    sides = zip(match.result["places"], match.result["scores"], seats, strict=True)
    return sorted(sides, key=lambda side: side[0])


def _names(seats: list[Seat]) -> str:
    return " / ".join(map(seat_name, seats))
