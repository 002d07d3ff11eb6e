import json
from dataclasses import replace
from functools import cache
from io import StringIO
from itertools import cycle, islice, product, repeat
from random import Random

import pytest
from django.core.management import CommandError, call_command

from benchmarks.minimax import best_moves
from games.bots import puzzles
from games.bots.best_moves import Standard, clearly_best
from games.bots.escoba import explanations as escoba_words
from games.bots.escoba import weigh
from games.bots.levels import bot_for
from games.bots.mentiroso.puzzles import CHALLENGE, legal_moves
from games.bots.puzzles import Situation, clues, explain, find_puzzles, finder_of, lines, solve_mistake
from games.bots.review import Decision, PlayedMatch, coach_of, decisions_of, is_sound
from games.bots.simulation import NamedBot, play_match
from games.rules.catalog import GAMES
from games.rules.escoba.captures import PACK
from games.rules.verify import verify_record
from tests.third_game.game import GAME as ALTA

STANDARD = Standard(trials=100, equal=0.05, clear=0.25)
#: How many puzzles of each game the tests share, and a seed that finds them soon.
RUNS = {"escoba": (4, "2"), "mentiroso": (2, "2")}


@cache
def found(game):
    return list(find_puzzles(game, *RUNS[game]))


def played_at_random(game, seed, **options):
    options = GAMES[game].options({"seats": 2, "target": 1, **options})
    bots = [NamedBot("random", bot_for(game, "random"))] * options["seats"]
    match = play_match(GAMES[game], options, bots, Random(seed))
    return PlayedMatch(game, options, match.shuffle, match.moves)


def before(match, number):
    return replace(match, moves=match.moves[: number - 1])


def play_through(position, line, shuffle):
    for played in line:
        assert position.turn == played.seat
        position = position.play(played.move, shuffle).position
    return position


def run(*arguments):
    out = StringIO()
    call_command("puzzles", *arguments, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_moves_that_are_as_good_all_count():
    ranking = clearly_best(repeat([0.5, 1.0, 0.97, 0.0]), STANDARD)
    assert (ranking.best, ranking.rest) == ([1, 2], [0, 3])


@pytest.mark.parametrize(
    "trials",
    [
        repeat([1.0, 1.0]),
        repeat([1.0, 0.85, 0.0]),
        cycle([[5.4, 0.0], [-4.6, 0.0]]),
        iter([[1.0, 0.0]] * 16 + [[0.0, 0.0]] * 100),
    ],
    ids=["all alike", "one neither as good nor clearly worse", "a lead within the noise", "a lucky start"],
)
def test_no_move_is_clearly_best_with(trials):
    assert clearly_best(trials, STANDARD) is None


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_names_a_position_of_a_sound_record_with_right_and_wrong_moves(game):
    for puzzle in found(game):
        solution, situation = puzzle.solution, Situation.of(puzzle.match)
        verify_record(puzzle.record)
        *earlier, hand = puzzle.record["hands"][: puzzle.hand]
        made = [move for each in earlier for move in each["moves"]] + hand["moves"][: puzzle.moves]
        assert made == [played.written() for played in puzzle.match.moves]
        assert situation.position.turn == puzzle.seat
        assert solution.tempting not in solution.best
        for move in [*solution.best, solution.tempting]:
            assert GAMES[game].parse_move(move) == move
            situation.after(move)
        assert solution.theme in finder_of(game).themes
        assert "%" not in explain(game, solution.explanation, str)


def test_a_third_of_escobas_are_exact_from_the_first_on_and_greed_often_fails():
    solutions = [puzzle.solution for puzzle in found("escoba")]
    for count in range(1, len(solutions) + 1):
        assert sum(solution.exact for solution in solutions[:count]) >= count / 3
    assert sum(not solution.greedy_is_right for solution in solutions) >= len(solutions) / 2


def test_exact_puzzles_agree_with_plain_minimax():
    for puzzle in run("escoba", "--count", "4", "--seed", "1", "--exact", "--jobs", "1"):
        assert puzzle["exact"]
        assert puzzle["best"] == best_moves(puzzle)


def test_the_experts_own_search_agrees_with_the_others():
    others = [puzzle for puzzle in found("escoba") if not puzzle.solution.exact]
    assert others
    for puzzle in others:
        view, log = Situation.of(puzzle.match).known()
        assert weigh(view, log, Random(1), playouts=900)[0].move in puzzle.solution.best


def test_a_puzzle_in_a_later_hand_counts_its_moves_from_that_hand(monkeypatch):
    monkeypatch.setattr(puzzles, "play_match", lambda g, o, *rest: play_match(g, o | {"target": 11}, *rest))
    puzzle = next(each for each in find_puzzles("escoba", 10, 1, only_exact=True) if each.hand > 1)
    assert best_moves(puzzle.written()) == puzzle.solution.best


@pytest.mark.parametrize("game", GAMES)
def test_lines_begin_with_their_moves_and_can_be_played_from_what_the_seat_saw(game):
    for puzzle in found(game):
        better, worse = puzzle.solution.best[0], puzzle.solution.tempting
        real = Situation.of(puzzle.match).position
        for only_real in (False, True):
            shown = lines(puzzle.match, better, worse, Random(1), real=only_real)
            assert (shown.better[0].move, shown.worse[0].move) == (better, worse)
            assert shown.start.view(puzzle.seat) == real.view(puzzle.seat)
            assert shown.supposed or shown.start == real
            assert not (shown.supposed and only_real)
            for line in (shown.better, shown.worse):
                play_through(shown.start, line, puzzle.match.shuffle)


def test_an_exact_puzzles_lines_end_the_hand_as_far_apart_as_it_says():
    for puzzle in (puzzle for puzzle in found("escoba") if puzzle.solution.exact):
        shown = lines(puzzle.match, puzzle.solution.best[0], puzzle.solution.tempting, Random(1))
        ends = [play_through(shown.start, line, puzzle.match.shuffle) for line in (shown.better, shown.worse)]
        ahead, behind = (end.scores[puzzle.seat] - end.scores[1 - puzzle.seat] for end in ends)
        assert ahead - behind == puzzle.solution.explanation["cost"] > 0


def test_where_the_reason_is_an_escoba_given_away_the_line_shows_it_made():
    risky = [puzzle for puzzle in found("escoba") if puzzle.solution.theme == "deny_escoba"]
    assert risky
    for puzzle, seed in product(risky, range(3)):
        shown = lines(puzzle.match, puzzle.solution.best[0], puzzle.solution.tempting, Random(seed))
        assert not play_through(shown.start, shown.worse[:2], puzzle.match.shuffle).table


@pytest.mark.parametrize("options", [{"seats": 3}, {"seats": 4, "teams": True, "bonuses": True}])
def test_escobas_lines_hold_at_any_table_and_suppose_a_whole_pack(options):
    match, supposed = played_at_random("escoba", 1, **options), 0
    for decision in islice(decisions_of(match, 0, 36), 0, None, 3):
        legal = decision.view["legal"]
        shown = lines(before(match, decision.number), legal[0], legal[-1], Random(1))
        start, supposed = shown.start, supposed + shown.supposed
        assert sorted(sum([*start.hands, *start.piles], start.stock + start.table)) == sorted(PACK)
        for line in (shown.better, shown.worse):
            play_through(start, line, match.shuffle)
    assert supposed


def test_escobas_clues_give_the_other_hand_only_once_it_can_be_counted():
    match = played_at_random("escoba", 2)
    for decision in decisions_of(match, 0, 35):
        so_far = before(match, decision.number)
        position = Situation.of(so_far).position
        told = {card for clue in clues(so_far) for card in clue.cards}
        counted = () if position.stock else position.hands[1 - position.turn]
        assert told == {*position.piles[0], *position.piles[1], *counted}


@pytest.mark.parametrize("seats", [2, 3])
def test_mentirosos_clues_are_true(seats):
    match, labels = played_at_random("mentiroso", 1, seats=seats), set()
    for decision in decisions_of(match, 0, 60):
        so_far = before(match, decision.number)
        cards = Situation.of(so_far).position.face_up()
        for clue in clues(so_far):
            seat = decision.view["seat"] if clue.seat is None else clue.seat
            laid = [card for play in cards["pile"] if play["seat"] == seat for card in play["cards"]]
            had = {*cards["hands"][seat], *laid}
            assert had.isdisjoint(clue.cards) if "did not" in clue.label else had >= set(clue.cards)
            labels.add(clue.label)
    assert len(labels) >= 2


@pytest.mark.parametrize(
    ("game", "options", "moves"),
    [
        ("escoba", {}, range(22, 34)),
        ("escoba", {"seats": 3}, range(6)),
    ],
)
def test_what_the_coach_faults_has_a_solution_whose_best_move_has_none(game, options, moves):
    match, faults = played_at_random(game, 3, **options), 0
    for decision in decisions_of(match, moves.start, moves.stop):
        remark = coach_of(game).judge(decision, Random(1)) or {}
        if remark.get("verdict") == "mistake" and remark["cost"] > 0.25:
            so_far, faults = before(match, decision.number), faults + 1
            solution = solve_mistake(so_far, decision.move, Random(1))
            assert solution.tempting == decision.move not in solution.best
            assert remark["better"] in solution.best
            assert explain(game, solution.explanation, str)
            assert solve_mistake(so_far, solution.best[0], Random(1)) is None
    assert faults


def test_every_answer_and_every_lead_is_weighed():
    view = {"hand": ["1o", "2o", "3o", "3c", "7o"], "options": {"pack": 48}}
    assert len(legal_moves(view | {"claim": 7, "pile": 2})) == 1 + 5 + 10 + 10
    assert len(legal_moves(view | {"claim": None, "pile": 0})) == 12 * (5 + 10 + 10)


def test_a_mentiroso_puzzles_right_moves_are_those_that_a_review_lets_pass():
    for puzzle in found("mentiroso"):
        view, log = Situation.of(puzzle.match).known()
        moves = legal_moves(view)
        for move in [*puzzle.solution.best[:5], *moves[:: 1 + len(moves) // 10]]:
            passes = is_sound("mentiroso", Decision(1, view, log, move, auto=False))
            assert passes == (move in puzzle.solution.best)


def test_a_mentiroso_puzzles_challenge_turns_up_what_its_answer_expects():
    for puzzle in found("mentiroso"):
        position, solution = Situation.of(puzzle.match).position, puzzle.solution
        if CHALLENGE in (solution.best[0], solution.tempting):
            reveal = position.play(CHALLENGE, puzzle.match.shuffle).events[0].public
            assert reveal["truthful"] == (solution.tempting == CHALLENGE)


def test_an_ending_names_each_point_once():
    why = {"code": "ending", "points": ["coins", "all_coins", "all_sevens"]}
    assert escoba_words.explain(why, str).endswith("gains on: the coins, the bonuses.")


def test_a_seed_finds_the_same_puzzles_with_any_number_of_jobs():
    printed = run("escoba", "--count", "2", "--seed", "2", "--jobs", "2")
    assert printed == [puzzle.written() for puzzle in found("escoba")[:2]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("tute --count 1", "must be one of"),
        ("alta --count 1", "has no puzzles"),
        ("escoba --count 0", "--count"),
        ("escoba --count 1 --jobs 0", "--jobs"),
        ("mentiroso --count 1 --exact", "no exact puzzles"),
    ],
)
def test_the_command_names_what_is_wrong(monkeypatch, arguments, cause):
    monkeypatch.setitem(GAMES, ALTA.name, ALTA)
    with pytest.raises(CommandError, match=cause):
        run(*arguments.split())
