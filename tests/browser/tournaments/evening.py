"""An evening with three lives as its organiser would keep it on paper, and the site checked against that."""

import csv
import json
import re
from dataclasses import dataclass, field

from django.urls import reverse
from playwright.sync_api import expect

#: The words of each element that a selector finds, in a page that is fetched and not drawn.
READ = """async ([url, selectors]) => {
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  const words = (element) => element.textContent.replace(/\\s+/g, " ").trim();
  return selectors.map((selector) => [...page.querySelectorAll(selector)].map(words));
}"""
PAIR = re.compile(r"\w+ / \w+")


@dataclass
class Sheet:
    """Pairs are in the order of the draw, and go by their place in that list."""

    pairs: list[str]
    rounds: list[dict[int, list[int]]] = field(default_factory=list)
    winners: dict[tuple[int, int], int] = field(default_factory=dict)
    late: set[int] = field(default_factory=set)
    gone: set[int] = field(default_factory=set)
    finished: bool = False

    @property
    def tables(self):
        return [[self.pairs[each] for each in seated] for seated in self.rounds[-1].values()]

    def win(self, table, side):
        self.winners[len(self.rounds), table] = self.rounds[-1][table][side]

    def record(self, pair):
        """Lives left, and matches played, won and lost."""
        met = [won for (number, table), won in self.winners.items() if pair in self.rounds[number - 1][table]]
        won = met.count(pair)
        lost = len(met) - won
        return 0 if pair in self.gone else 3 - lost - (pair in self.late), len(met), won, lost

    @property
    def records(self):
        return {name: self.record(pair) for pair, name in enumerate(self.pairs)}


class Pages:
    """What the site says, read by the organiser's phone and on a big screen that is never reloaded."""

    def __init__(self, tournament, phone, screen):
        self.tournament, self.phone, self.screen = tournament, phone, screen

    def url(self, view, *args):
        return reverse(f"tournaments:{view}", args=[self.tournament.pk, *args])

    def read(self, url, *selectors):
        return self.phone.evaluate(READ, [url, selectors])

    def pairs(self, url, selector):
        return [PAIR.findall(row) for row in self.read(url, selector)[0]]

    def download(self, view):
        return self.phone.evaluate("async (url) => (await fetch(url)).text()", self.url(view))

    def csv(self, view):
        return list(csv.DictReader(self.download(view).splitlines(), delimiter=";"))

    def check(self, sheet, last_act):
        export = json.loads(self.download("export"))
        assert [each["name"] for each in export["entrants"]] == sheet.pairs
        assert self.pairs(self.url("entrants"), ".entrant-row .text-link") == [[each] for each in sheet.pairs]
        assert last_act in self.read(self.url("log"), "main li")[0][0]
        expect(self.phone.locator("#last-act")).to_contain_text(last_act)
        self._check_tables(sheet)
        self._check_results(sheet, export)
        self._check_standings(sheet, export)

    def _check_tables(self, sheet):
        number, tables = len(sheet.rounds), sheet.tables
        assert sorted(self.pairs(self.url("desk"), ".desk-list a.row")) == sorted(tables)
        assert sorted(self.pairs(self.url("page"), ".meeting")) == sorted(tables)
        assert self.pairs(self.url("rounds"), ".meeting") == tables
        assert self.pairs(self.url("desk_by_table", number), ".paper tbody tr") == tables
        assert self.pairs(self.url("desk_slips", number), ".slip") == tables
        by_name = self.pairs(self.url("desk_by_name", number), ".paper tbody tr")
        assert [row for row in by_name if row[1:]] == sorted(tables + [each[::-1] for each in tables])

    def _check_results(self, sheet, export):
        won = {key: sheet.pairs[pair] for key, pair in sheet.winners.items()}
        firsts = (row for row in self.csv("export_results") if row["Puesto"] == "1")
        assert {(int(row["Ronda"]), int(row["Mesa"])): row["Nombre"] for row in firsts} == won
        names = {each["id"]: each["name"] for each in export["entrants"]}
        decided = (table for each in export["rounds"] for table in each["tables"] if table["places"])
        in_order = [won[key] for key in sorted(won)]
        assert [names[table["entrants"][table["places"].index(1)]] for table in decided] == in_order
        latest = [[won[key]] for key in sorted(won) if key[0] == len(sheet.rounds)]
        assert self.pairs(self.url("rounds"), ".won") == self.pairs(self.url("desk"), ".won") == latest

    def _check_standings(self, sheet, export):
        records, rows = sheet.records, self.csv("export_standings")
        columns = ("Vidas restantes", "Jugadas", "Ganadas", "Perdidas")
        assert {row["Nombre"]: tuple(int(row[each]) for each in columns) for row in rows} == records
        order = [row["Nombre"] for row in rows]
        merits = [
            (played > 0 or not sheet.finished, lives, won)
            for lives, played, won, _ in map(records.get, order)
        ]
        assert merits == sorted(merits, reverse=True), merits
        assert [self.tournament.entrants.get(pk=each["entrant"]).seed for each in export["standings"]] == [
            sheet.pairs.index(name) + 1 for name in order
        ]
        lines, counts = self.read(self.url("standings"), ".grid tbody th", ".grid td.count")
        assert [(*PAIR.findall(line), line.count("♥")) for line in lines] == [
            (name, records[name][0]) for name in order
        ]
        assert counts == [str(count) for name in order for count in records[name][1:]]
        assert self.pairs(self.url("page"), ".grid [data-name]") == [[name] for name in order[:5]]
        on_screen = [re.compile(f"{name}[^♥]*♥{{{records[name][0]}}}(?!♥)") for name in order]
        expect(self.screen.locator(".line:has(.place)")).to_have_text(on_screen)
