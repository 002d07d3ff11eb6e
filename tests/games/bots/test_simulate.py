"""No test here may use the database: pytest-django refuses any query that the command makes."""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from tests.processes import children_of

OWN_BOTS = """
import os, time

def first(view, log, rng):
    assert (log[0]["type"], log[0]["number"]) == ("hand", view["hand_number"])
    held = [card for event in log for card in event.get("cards", [])]
    played = [event["card"] for event in log if event["type"] == "play" and event["seat"] == view["seat"]]
    assert set(held) - set(played) == set(view["hand"])
    move = view["legal"][0]
    view["options"].clear()
    log.clear()
    return move

def cheat(view, log, rng):
    return {"type": "play", "card": view["hand"][0], "capture": view["hand"][:1]}

def silent(view, log, rng):
    pass

def crash(view, log, rng):
    return 1 / 0

def impatient(view, log, rng):
    raise KeyboardInterrupt

def vanish(view, log, rng):
    os._exit(1)

def endless(view, log, rng):
    os.write(1, b"thinking\\n")
    time.sleep(600)

nameless = lambda view, log, rng: rng.choice(view["legal"])
number = 3
"""


@pytest.fixture(autouse=True)
def _in_a_folder_with_bots(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("own_bots", None)


def simulate(game="escoba", bots="random,casual", *more):
    usual = ["--matches", "3", "--records", "out.jsonl", "--jobs", "1"]
    call_command("simulate", game, "--bots", bots, *usual, *more)


def records(folder):
    return [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("game", "options", "sides"),
    [("escoba", {"teams": True, "target": 11}, [1, 0, 1]), ("mentiroso", {"jokers": True}, [1, 2, 1])],
)
def test_the_report_and_the_records_agree(game, options, sides, tmp_path, capsys):
    simulate(game, "random,casual,random,casual", "--options", json.dumps(options), "--seed", "7")
    out, err = capsys.readouterr()
    written = records(tmp_path)
    wins = sum(record["result"]["places"][side] == 1 for record, side in zip(written, sides, strict=True))
    assert out.startswith("3 matches, seed 7\n")
    assert f"casual): won {wins}, " in next(line for line in out.splitlines() if line.startswith("Side 1"))
    assert "3/3" in err
    assert re.search(r"casual: [\d.]+ ms of CPU a move", err)
    assert written[0]["seed"] == written[1]["seed"] != written[2]["seed"]
    assert written[0]["options"].items() >= {"seats": 4, **options}.items()
    call_command("verify", "out.jsonl")
    assert capsys.readouterr().out == "3 records are valid.\n"


def test_a_seed_repeats_its_matches(tmp_path):
    runs = []
    for seed in "1", "1", "2":
        simulate("mentiroso", "random,casual", "--seed", seed)
        runs.append(records(tmp_path))
    assert runs[0] == runs[1] != runs[2]


def test_each_bot_plays_each_seat_of_a_deal_and_jobs_change_nothing(tmp_path, capsys):
    runs = []
    for jobs in "1", "2":
        simulate("escoba", "own_bots:nameless,casual,random", "--seed", "1", "--matches", "4", "--jobs", jobs)
        runs.append((capsys.readouterr().out, records(tmp_path)))
    assert runs[0] == runs[1]
    out, written = runs[0]
    seats = [[player["name"] for player in record["players"]].index("casual") for record in written]
    assert seats == [1, 2, 0, 1]
    wins = sum(record["result"]["places"][seat] == 1 for record, seat in zip(written, seats, strict=True))
    points = sum(record["result"]["scores"][seat] for record, seat in zip(written, seats, strict=True))
    hands = sum(len(record["hands"]) for record in written)
    assert re.search(rf"\(casual\): won {wins}, .*\n +points a hand {points / hands:.2f} ", out)


@pytest.mark.parametrize(
    ("bot", "cause"), [("cheat", "Match 1 of seed 4: .* named twice"), ("vanish", "A process died")]
)
def test_a_failure_in_another_process_is_as_clear_and_leaves_none_behind(bot, cause):
    before = set(children_of(os.getpid()))
    with pytest.raises(CommandError, match=cause):
        simulate("escoba", f"random,own_bots:{bot}", "--seed", "4", "--jobs", "2")
    assert set(children_of(os.getpid())) <= before


def test_ctrl_c_stops_bots_in_the_middle_of_a_move():
    arguments = ["simulate", "escoba", "--bots", "own_bots:endless,random", "--matches", "99", "--jobs", "2"]
    command = [sys.executable, Path(__file__).parents[3] / "manage.py", *arguments]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as process:
        thinking = (line for line in process.stderr if "thinking" in line)
        assert next(thinking)
        assert next(thinking)
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when every process that shares them has gone.
        out, err = process.communicate(timeout=60)
    assert (process.returncode, "0 matches" in out, "Traceback" in err) == (130, True, False)


def test_a_bot_from_the_current_folder_gets_its_own_view_and_log(tmp_path):
    simulate("escoba", "own_bots:first,random")
    assert [player["name"] for player in records(tmp_path)[0]["players"]] == ["own_bots:first", "random"]


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (
            "cheat",
            r"Match 1 of seed 4: The bot own_bots:cheat, in seat 1, made the illegal move .* named twice",
        ),
        ("silent", "illegal move None. A move must be a JSON object"),
        ("crash", r"raised ZeroDivisionError: division by zero \(.*own_bots.py:\d+\)"),
        ("impatient", "Interrupted"),
    ],
)
def test_a_bot_that_fails_is_a_clear_error(bot, cause):
    with pytest.raises(CommandError, match=cause):
        simulate("escoba", f"random,own_bots:{bot}", "--seed", "4")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["mus"], "escoba, mentiroso"),
        (["escoba", "random"], "2 to 4 bots"),
        (["escoba", "random,clever"], "no bot “clever”"),
        (["escoba", "random,nowhere:play"], "No module named 'nowhere'"),
        (["escoba", "random,own_bots:missing"], "no attribute 'missing'"),
        (["escoba", "random,own_bots:number"], "not a function"),
        (["escoba", "random,random", "--matches", "0"], "1 or more"),
        (["escoba", "random,random", "--jobs", "0"], "--jobs must be from 1"),
        (["escoba", "random,random", "--options", "{"], "not valid JSON"),
        (["escoba", "random,random", "--options", "[]"], "JSON object"),
        (["escoba", "random,random", "--options", '{"seats": 3}'], "number of bots"),
        (["escoba", "random,random", "--records", "no/folder"], "Can't write"),
    ],
)
def test_bad_arguments_are_named_and_leave_old_records_alone(arguments, cause, tmp_path):
    (tmp_path / "out.jsonl").write_text("[1]")
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments)
    assert records(tmp_path) == [[1]]
