"""No test here may use the database: pytest-django refuses any query that the command makes."""

import json
import sys

import pytest
from django.core.management import CommandError, call_command

OWN_BOTS = """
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
    call_command("simulate", game, "--bots", bots, "--matches", "3", "--records", "out.jsonl", *more)


def records(folder):
    return [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]


@pytest.mark.parametrize(
    ("game", "options"), [("escoba", {"teams": True, "target": 11}), ("mentiroso", {"jokers": True})]
)
def test_the_report_and_the_records_agree(game, options, tmp_path, capsys):
    simulate(game, "random,casual,random,casual", "--options", json.dumps(options), "--seed", "7")
    out, err = capsys.readouterr()
    written = records(tmp_path)
    wins = sum(record["result"]["places"][1] == 1 for record in written)
    assert out.startswith("3 matches, seed 7\n")
    assert f"casual): won {wins} (" in out.splitlines()[2]
    assert "3/3" in err
    assert len({record["seed"] for record in written}) == 3
    assert written[0]["options"].items() >= {"seats": 4, **options}.items()
    call_command("verify", "out.jsonl")
    assert capsys.readouterr().out == "3 records are valid.\n"


def test_a_seed_repeats_its_matches(tmp_path):
    runs = []
    for seed in "1", "1", "2":
        simulate("mentiroso", "random,casual", "--seed", seed)
        runs.append(records(tmp_path))
    assert runs[0] == runs[1] != runs[2]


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
