"""Who may do what, written from the docs. Whoever a row does not name must be refused."""

from tests.access.table import (
    accounts,
    admin,
    admission,
    deals,
    delivery,
    league_entrants,
    play,
    practice,
    seasons,
    site,
    tournaments,
)

ROWS = [
    *site.ROWS,
    *accounts.ROWS,
    *delivery.ROWS,
    *play.ROWS,
    *deals.ROWS,
    *practice.ROWS,
    *tournaments.ROWS,
    *league_entrants.ROWS,
    *seasons.ROWS,
    *admin.ROWS,
    *admission.ROWS,
]
