"""The forms that are too long for the table, or can't be filled in beforehand."""

from games.rules.catalog import GAMES
from games.web.lobby.forms import TableForm
from tests.tournaments.desk.pages import form_on, logged_in
from tournaments.entry.imports import previews
from tournaments.entry.imports.outcome import outcome_of
from tournaments.entry.imports.reading import read_text
from tournaments.entry.terms.forms import TermsForm
from tournaments.entry.terms.presets import Preset, starting_point
from tournaments.models import Tournament
from tournaments.reading.board import Board
from tournaments.templatetags.tournament_desk import seen_start


def new_table(world):
    return {field.name: field.value() for field in TableForm(None, game=GAMES["escoba"], ranked=False)}


def new_terms(world):
    by = world.users["organiser"]
    form = TermsForm(None, tournament=starting_point(Preset.ONLINE, by), by=by)
    shown = {field.name: field.field.widget.format_value(field.value()) or "" for field in form}
    return {name: value[0] if isinstance(value, list) else value for name, value in shown.items()} | {
        "name": "Copa"
    }


def repeated_terms(world):
    return new_terms(world) | {"with_entrants": False, "clubs_apart": False}


def previewed_list(world):
    tournament = Tournament.objects.get(pk=world.ids["entering"])
    preview = previews.begin(tournament, world.users["organiser"], read_text("Remedios"))
    return {"token": preview.token, "confirm": outcome_of(tournament, preview).fingerprint}


def seeing(page, action=None, **answers):
    """With the fingerprint of that page's form, both in the organiser's tournament and in their rival's."""

    def seen(user, ids):
        shown = logged_in(user).get(page.format_map(ids))
        return form_on(shown, action and action.format_map(ids))["seen"]

    def filled(world):
        both = seen(world.users["co-organiser"], world.ids), seen(world.users["other"], world.rivals)
        return {"seen": ".".join(both), **answers}

    return filled


def start_as_shown(world):
    draft = Tournament.objects.filter(pk=world.ids["draft"]).first()  # It goes with its organiser's account.
    return {"seen": seen_start(Board(draft))} if draft else {}
