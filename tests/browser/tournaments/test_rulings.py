"""What a tournament's table tells its players, as it happens."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.matches.models import Match
from tests.browser.table_page import TablePage
from tests.tournaments import building
from tournaments.engine import control
from tournaments.engine.advance import advance

pytestmark = pytest.mark.services


def test_a_final_goes_into_overtime_and_ends_in_a_disqualification(site, visit, make_user):
    ana, luis = make_user(), make_user()
    final = building.make_tournament("knockout", [ana, luis], online=True, round_minutes=5)
    advance(final.pk)
    match = Match.objects.get(seats__user=ana)
    table, _ = (TablePage(visit(match.get_absolute_url(), user=user)) for user in (ana, luis))
    expect(table.hand).to_have_count(3)

    Match.objects.filter(pk=match.pk).update(ends_at=timezone.now())
    expect(table.page.get_by_text("Time is up and it's level")).to_be_visible()
    expect(table.page.get_by_text("Overtime")).to_be_visible()

    control.disqualify(entrant_id=luis.entries.get().entrant_id, by=final.organiser)
    expect(table.result.get_by_role("heading")).to_have_text(f"{ana} wins the table")
    expect(table.result).to_contain_text(f"{final.organiser} disqualified {luis}")
