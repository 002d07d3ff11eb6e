"""A league as its secretary would keep it in a notebook, by the rules and with none of the site's code."""

from dataclasses import dataclass, field
from itertools import groupby


@dataclass
class Book:
    #: By seed.
    pairs: list[str]
    #: The score of each match that is in, by its (home, away). A walkover is None for whoever did not come.
    results: dict[tuple[str, str], tuple[int | None, int | None]] = field(default_factory=dict)
    gone: str | None = None

    def leave(self, pair):
        """Under half of their matches, none counts. From half on, the rest are walkovers."""
        self.gone = pair
        theirs = [sides for other in self.pairs if other != pair for sides in ((pair, other), (other, pair))]
        if 2 * sum(sides in self.results for sides in theirs) < len(theirs):
            self.results = {sides: score for sides, score in self.results.items() if pair not in sides}
        else:
            for sides in theirs:
                self.results.setdefault(sides, (None, 0) if sides[0] == pair else (0, None))

    def matches(self, pair, among=None):
        """Each as the rival, the points won and the score difference."""
        for sides, score in self.results.items():
            if pair in sides:
                own = sides.index(pair)
                rival, ours, theirs = sides[1 - own], score[own], score[1 - own]
                if among and rival not in among:
                    continue
                if None in score:
                    yield rival, int(theirs is None), 0
                else:
                    yield rival, 0.5 if ours == theirs else int(ours > theirs), ours - theirs

    def points(self, pair, among=None):
        return sum(won for _, won, _ in self.matches(pair, among))

    def difference(self, pair, among=None):
        return sum(difference for _, _, difference in self.matches(pair, among))

    def rivals_beaten(self, pair):
        return sum(won * self.points(rival) for rival, won, _ in self.matches(pair))

    def order(self):
        """A pair that has left with no match that counts is last."""
        ranked = [pair for level in _split(self.pairs, self.points) for pair in self._part(level)]
        return sorted(ranked, key=lambda pair: pair == self.gone and not any(self.matches(pair)))

    def _part(self, level):
        for measure in (self.points, self.difference):
            parts = _split(level, lambda pair, measure=measure: measure(pair, level))
            if len(parts) > 1:
                return [pair for part in parts for pair in self._part(part)]
        return sorted(level, key=lambda pair: (-self.rivals_beaten(pair), -self.difference(pair)))

    def table(self):
        """Each row is a pair, its matches played, its points and two of its tiebreaks."""
        return [
            (
                pair,
                len([*self.matches(pair)]),
                self.points(pair),
                self.rivals_beaten(pair),
                self.difference(pair),
            )
            for pair in self.order()
        ]


def _split(pairs, measure):
    return [list(level) for _, level in groupby(sorted(pairs, key=measure, reverse=True), key=measure)]
