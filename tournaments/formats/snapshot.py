"""A tournament as plain values. Every draw and every standing follows from these alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

MAX_ENTRANTS = 512
#: The tiebreaks of a round robin or a group, in their usual order.
LEAGUE_TIEBREAKS = ("direct_encounter", "sonneborn_berger", "score_difference")


class Format(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    KNOCKOUT = "knockout"
    DOUBLE_KNOCKOUT = "double-knockout"
    LIVES = "lives"
    GROUPS_KNOCKOUT = "groups-knockout"


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """What the organiser chose. Each format reads only what concerns it."""

    format: Format
    #: How many entrants a full table holds.
    table_size: int = 2
    #: How many rounds a Swiss or a round robin has, or None for as many as its field needs.
    rounds: int | None = None
    #: How often each two meet in a round robin. With 2 it is home and away.
    legs: int = 1
    #: How many of a round robin's best go on to a knockout.
    play_off: int = 0
    lives: int = 3
    third_place: bool = False
    group_size: int = 4
    #: How many go on from each group, or from each knockout table of three or more.
    advancing: int = 2
    #: Whether the difference in game scores is the first tiebreak instead of the last.
    difference_first: bool = False
    #: The points for each place at a full table, best first. Without them, 1 down to 0 in even steps.
    place_points: tuple[float, ...] = ()
    #: Another order for `LEAGUE_TIEBREAKS`.
    tiebreaks: tuple[str, ...] = ()
    #: Whether club mates are kept from meeting, where the format's own rules leave a choice.
    clubs_apart: bool = False
    #: Whether it was finished on its standings. Nothing is drawn after that, whatever is corrected.
    cut_short: bool = False

    # Only a migration sets these two, where places were awarded or tables drawn by the rules that they name.
    #: The direct encounter is applied once, by points, and a leaver's results always count.
    simple_league: bool = False
    #: An absentee can go on in a knockout, and is placed like anyone else.
    lenient_absence: bool = False

    @property
    def league_tiebreaks(self) -> tuple[str, ...]:
        *others, difference = LEAGUE_TIEBREAKS
        return self.tiebreaks or ((difference, *others) if self.difference_first else LEAGUE_TIEBREAKS)


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant:
    id: int
    seed: int
    #: The first round that they are drawn in: later than 1 after a late entry.
    first_round: int = 1
    #: For someone who withdrew or was disqualified, the last round that had been drawn by then.
    last_round: int | None = None
    disqualified: bool = False
    #: A Swiss or lives does not draw them for now, and gives them no bye.
    away: bool = False
    #: Where they stand in a bracket, the groups or the Berger tables, if not where their seed puts them.
    line: int | None = None
    #: The same for club mates, and blank for someone of no club.
    club: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """`places` and `scores` are in the order of `entrants`, and `places` is None until there is a result."""

    entrants: tuple[int, ...]
    #: Its group, or its position in a bracket, in the format's own terms.
    slot: str = ""
    places: tuple[int, ...] | None = None
    scores: tuple[int, ...] | None = None
    #: Those who did not come. They share the last place and score nothing, even if nobody came.
    absent: tuple[int, ...] = ()
    #: Why the pairing is unusual, as a code such as "rematch".
    remark: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
    number: int
    tables: tuple[Table, ...]
    #: Those still in who sit this round out.
    byes: tuple[int, ...] = ()

    @property
    def drawn(self) -> set[int]:
        """Those with a table or a bye."""
        return {*self.byes, *(entrant for table in self.tables for entrant in table.entrants)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    plan: Plan
    #: In the order of their seeds.
    entrants: tuple[Entrant, ...]
    rounds: tuple[Round, ...] = ()

    @property
    def lined_up(self) -> list[int]:
        """The entrants' ids in the order that a bracket, the groups or the Berger tables take them in."""
        return [each.id for each in sorted(self.entrants, key=lambda each: each.line or each.seed)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    """One round's share of a figure."""

    round: int
    value: float
    #: What happened: one of the values of `round_results.Kind`.
    kind: str
    opponents: tuple[int, ...] = ()
    #: False for a term that was cut.
    counted: bool = True


@dataclass(frozen=True, slots=True)
class Figure:
    value: float
    working: Sequence[Term] = ()
    #: What was compared next, where its value left some level.
    steps: tuple["Step", ...] = ()


@dataclass(frozen=True, slots=True)
class Step:
    #: "direct_again" or "direct_difference".
    name: str
    figure: Figure


@dataclass(frozen=True, slots=True, kw_only=True)
class Standing:
    entrant: int
    place: int
    points: Figure
    #: By name, such as "buchholz", in the order in which they apply.
    tiebreaks: dict[str, Figure]
    losses: int = 0
    #: The round in which an elimination format put them out.
    out_in: int | None = None
    #: Whether they would be on the podium if it ended now.
    on_podium: bool = False
