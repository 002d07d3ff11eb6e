"""A game is a plug-in: shared code names none, and does without what a game leaves out.

browser/games/test_third_game.py takes the same third game through a running site.
"""

import re
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command

from common.refusals import Refusal
from games.bots.levels import automatic_player
from games.bots.lineup import find_bot
from games.bots.simulation import BotError, play_match
from games.matches.models import MatchTarget
from games.matches.setup.offer import offer_new_games
from games.matches.setup.seating import open_table
from games.ratings.house import bot_skill
from games.rules.catalog import GAMES, optional_part
from games.rules.verify import verify_record
from tests.tables import play_turn, start_match
from tests.third_game.game import GAME as ALTA

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ("accounts", "common", "config", "games", "templates", "tournaments")
SUFFIXES = (".py", ".js", ".css", ".html", ".txt")
OWN_FOLDERS = ("games/rules", "games/bots", "games/static/games", "templates/games")
ABOUT_THE_SITE = "Escoba and Mentiroso, live with friends or against bots."
#: A migration says what it stored for the games of its day, and never changes.
PRESETS = (
    "games/matches/migrations/0002_first_presets.py",
    "games/matches/migrations/0011_first_slow_presets.py",
)


def lines_that_name(game):
    own = tuple(f"{folder}/{game}/" for folder in OWN_FOLDERS)
    for file in (file for folder in SOURCE for file in (ROOT / folder).rglob("*") if file.suffix in SUFFIXES):
        path = file.relative_to(ROOT).as_posix()
        if not path.startswith(own) and path not in PRESETS:
            for line in [path, *file.read_text().replace(ABOUT_THE_SITE, "").splitlines()]:
                if re.search(rf"(?<![a-z])(?i:{game})|{game.title()}", line):
                    yield path, line.strip()


@pytest.mark.parametrize("game", GAMES)
def test_outside_its_four_folders_a_game_is_named_only_in_the_list_of_games(game):
    assert list(lines_that_name(game)) == [("games/rules/catalog.py", f'"{game}",')]


def test_a_part_may_be_missing_but_not_broken(tmp_path, monkeypatch):
    assert optional_part("games.bots.alta.coach", "COACH") is None
    (tmp_path / "broken_coach.py").write_text("import broken")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ModuleNotFoundError, match="'broken'"):
        optional_part("broken_coach", "COACH")


@pytest.fixture
def alta(monkeypatch):
    monkeypatch.setitem(GAMES, ALTA.name, ALTA)


def test_legal_moves_give_a_random_bot_which_also_stands_in_and_has_a_rating(alta):
    bot = find_bot(ALTA, "random")
    verify_record(play_match(ALTA, ALTA.options({"seats": 3}), [bot] * 3, Random(1)).record())
    assert automatic_player("alta") is bot.choose
    assert bot_skill("alta", "random").mu == 1000
    with pytest.raises(BotError, match=r"Name a level \(random\)"):
        find_bot(ALTA, "casual")


@pytest.mark.django_db
def test_the_site_refuses_the_levels_hints_and_review_that_a_game_lacks(alta, make_user, client):
    offer_new_games()
    ana = make_user()
    with pytest.raises(Refusal, match=r"one of these: random\.$"):
        open_table(host=ana, game="alta", bots=["expert"])
    match = start_match([ana], "alta", bots=["random"])
    assert not match.allows_hints
    while not match.is_over:
        match = play_turn(match)
    client.force_login(ana)
    assert client.post(f"{match.get_absolute_url()}replay/review/").status_code == 409


@pytest.mark.django_db
def test_migrating_offers_a_new_game_once_and_for_casual_play(alta):
    call_command("migrate", verbosity=0)
    offer_new_games()
    offered = MatchTarget.objects.filter(game="alta").values_list("value", "enabled", "is_default", "ranked")
    assert list(offered) == [(2, True, True, False)]


@pytest.mark.django_db
def test_a_game_that_staff_withdrew_does_not_come_back(make_user, client):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    doomed = list(MatchTarget.objects.filter(game="mentiroso").values_list("pk", flat=True))
    form = {"action": "delete_selected", "_selected_action": doomed, "post": "yes"}
    client.post("/admin/matches/matchtarget/", form, headers={"Accept-Language": "es"})
    MatchTarget.objects.update(enabled=False, is_default=False)
    offer_new_games()
    assert set(MatchTarget.objects.values_list("game", "enabled")) == {("escoba", False)}
