import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tournaments.formats.snapshot import Format
from tournaments.models import Tournament

pytestmark = pytest.mark.django_db


def rehearse(line):
    printed = StringIO()
    call_command("rehearse", *line.split(), stdout=printed)
    return json.loads(printed.getvalue())


@pytest.mark.parametrize("system", Format)
def test_each_format_is_played_to_its_end_and_nothing_is_kept(system):
    export = rehearse(f"--format {system} --entrants 5 --seed 1")
    assert (export["format"], export["version"], export["status"]) == ("tapete-tournament", 1, "finished")
    assert [(each["id"], each["seed"]) for each in export["entrants"]] == [(n, n) for n in range(1, 6)]
    assert sorted(each["entrant"] for each in export["standings"]) == [1, 2, 3, 4, 5]
    places = [each["place"] for each in export["standings"]]
    assert places == sorted(places)
    assert all(sorted(table["places"]) == [1, 2] for each in export["rounds"] for table in each["tables"])
    assert not Tournament.objects.exists()


def test_the_flags_count_and_a_seed_repeats_itself():
    line = '--format swiss --entrants 7 --game mentiroso --options {"seats":4} --rounds 2 --seed '
    export = rehearse(line + "1")
    sizes = [sorted(len(table["entrants"]) for table in each["tables"]) for each in export["rounds"]]
    assert (export["game"], sizes) == ("mentiroso", [[3, 4], [3, 4]])
    assert rehearse(line + "1") == export != rehearse(line + "2")
    assert len(rehearse("--format lives --entrants 4 --lives 1")["rounds"]) == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("--format ladder --entrants 4", "invalid choice"),
        ("--format swiss --entrants 1", "from 2 to 512"),
        ("--format swiss --entrants 513", "from 2 to 512"),
        ("--format swiss --entrants 4 --rounds 0", "rounds"),
        ("--format lives --entrants 4 --lives 0", "lives"),
        ("--format swiss --entrants 4 --game mus", "mus"),
        ("--format swiss --entrants 4 --options {", "not valid JSON"),
        ('--format swiss --entrants 4 --options {"seats":9}', "seats"),
        ('--format lives --entrants 9 --options {"seats":3}', "three or more"),
    ],
)
def test_what_cannot_be_played_is_refused_by_its_cause(line, cause):
    with pytest.raises(CommandError, match=cause):
        rehearse(line)


def test_a_league_takes_legs_matchdays_and_a_play_off():
    def pairs(flags):
        rounds = rehearse(f"--format round-robin --entrants 3 {flags}")["rounds"]
        return [tuple(table["entrants"]) for each in rounds for table in each["tables"]]

    assert sorted(pairs("--legs 2")) == [(1, 2), (1, 3), (2, 1), (2, 3), (3, 1), (3, 2)]
    assert len(pairs("--rounds 2")) == 2
    assert len(pairs("--rounds 2 --play-off 2")) == 3
