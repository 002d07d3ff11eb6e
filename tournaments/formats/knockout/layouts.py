"""The shapes of a knockout and a double knockout: which position feeds which, and when each is played."""

from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.formats.knockout.boxes import Part, Seat, Title
from tournaments.formats.knockout.seeding import bracket_order, bracket_size

GRAND_FINAL, RESET, THIRD_PLACE = "F1.1", "F2.1", "T1.1"
_LETTERS = {Part.MAIN: "K", Part.WINNERS: "W", Part.LOSERS: "L", Part.GRAND_FINAL: "F", Part.THIRD_PLACE: "T"}

Pair = tuple[Seat, ...]


@dataclass(frozen=True, slots=True)
class Layer:
    """One column of a bracket, before any result."""

    part: Part
    number: int
    title: Title
    stage: int
    pairs: tuple[Pair, ...]

    @property
    def slots(self) -> list[str]:
        return [slot_of(self.part, self.number, row) for row in range(1, len(self.pairs) + 1)]

    @property
    def winners(self) -> list[Seat]:
        return [Seat(source=slot, source_place=1) for slot in self.slots]

    @property
    def losers(self) -> list[Seat]:
        return [Seat(source=slot, source_place=2) for slot in self.slots]


def slot_of(part: Part, column: int, row: int) -> str:
    return f"{_LETTERS[part]}{column}.{row}"


def single(seeds: Sequence[Seat], *, third_place: bool) -> list[Layer]:
    layers = _halving(seeds, Part.MAIN)
    if third_place and len(seeds) >= 4:
        layers.append(_third_place(layers[-2].losers, layers[-1].stage))
    return layers


def double(seeds: Sequence[Seat], *, third_place: bool) -> list[Layer]:
    winners = _halving(seeds, Part.WINNERS)
    losers = _second_chances(winners)
    challenger = losers[-1].winners if losers else winners[-1].losers
    stage = 2 * len(winners)
    final = Layer(Part.GRAND_FINAL, 1, Title.FINAL, stage, _paired(winners[-1].winners + challenger))
    reset = Layer(Part.GRAND_FINAL, 2, Title.RESET, stage + 1, _paired(final.losers + final.winners))
    layers = [*winners, *losers, final, reset]
    if third_place and len(seeds) >= 4:
        layers.append(_third_place(losers[-1].losers + losers[-2].losers, stage))
    return layers


def _halving(seeds: Sequence[Seat], part: Part) -> list[Layer]:
    lines = [
        seeds[seed - 1] if seed <= len(seeds) else Seat(empty=True)
        for seed in bracket_order(bracket_size(len(seeds)))
    ]
    titles = {2: Title.FINAL, 4: Title.SEMI_FINALS, 8: Title.QUARTER_FINALS}
    layers: list[Layer] = []
    while len(lines) > 1:
        number = len(layers) + 1
        # The losers' bracket needs two rounds for each of the winners' after the second.
        stage = max(number, 2 * number - 2) if part is Part.WINNERS else number
        layers.append(Layer(part, number, titles.get(len(lines), Title.ROUND), stage, _paired(lines)))
        lines = layers[-1].winners
    return layers


def _second_chances(winners: Sequence[Layer]) -> list[Layer]:
    """By turns, its survivors play each other and those who have just dropped from the winners' bracket."""
    layers: list[Layer] = []

    def add(lines: Sequence[Seat], title: Title = Title.ROUND) -> list[Seat]:
        number = len(layers) + 1
        layers.append(Layer(Part.LOSERS, number, title, number + 1, _paired(lines)))
        return layers[-1].winners

    survivors = winners[0].losers
    for layer in winners[1:]:
        # Every other column drops in upside down, which puts off rematches.
        dropping = layer.losers if layer.number % 2 else layer.losers[::-1]
        lines = [seat for pair in zip(dropping, add(survivors), strict=True) for seat in pair]
        survivors = add(lines, Title.FINAL if layer is winners[-1] else Title.ROUND)
    return layers


def _third_place(lines: Sequence[Seat], stage: int) -> Layer:
    return Layer(Part.THIRD_PLACE, 1, Title.THIRD_PLACE, stage, _paired(lines))


def _paired(lines: Sequence[Seat]) -> tuple[Pair, ...]:
    return tuple(zip(lines[::2], lines[1::2], strict=True))
