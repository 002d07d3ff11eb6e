from django.urls import URLPattern, URLResolver, include, path

from tournaments.entry.imports.views import import_entrants, preview_list
from tournaments.entry.views import entering, entrants, listing, repeats, terms

of_an_entrant = [
    path("", entrants.entrant, name="entrant"),
    path("remove/", entrants.change, {"act": "remove"}, name="remove_entrant"),
    path("check-in/", entrants.change, {"act": "tick"}, name="tick_entrant"),
    path("seed/", entrants.change, {"act": "seed"}, name="seed_entrant"),
    path("rename/", entrants.rename, name="rename_entrant"),
    path("let-in/", entrants.change, {"act": "let_in"}, name="let_in"),
]
of_a_tournament: list[URLPattern | URLResolver] = [
    path("edit/", terms.edit, name="edit"),
    path("edit/dates/", terms.dates, name="dates"),
    path("repeat/", repeats.repeat, name="repeat"),
    path("repeat/stop/", repeats.stop, name="stop_recurring"),
    path("latest/", repeats.latest, name="latest"),
    path("publish/", terms.publish, name="publish"),
    path("delete/", terms.delete, name="delete"),
    path("calendar.ics", listing.calendar, name="calendar"),
    path("join/<slug:key>/", entering.invitation, name="invitation"),
    path("enter/", entering.enter, name="enter"),
    path("check-in/", entering.check_in, name="check_in"),
    path("back/", entering.come_back, name="back"),
    path("leave/", entering.withdraw, name="leave"),
    path("partner/", entering.partner, name="partner"),
    path("invitations/<int:invitation_id>/accept/", entering.accept, name="accept"),
    path("invitations/<int:invitation_id>/decline/", entering.decline, name="decline"),
    path("import/", import_entrants, name="import"),
    path("import/preview/", preview_list, name="import_preview"),
    path("entrants/", entrants.entrants, name="entrants"),
    path("entrants/<int:entrant_id>/", include(of_an_entrant)),
    path("members/<int:member_id>/substitute/", entrants.substitute, name="substitute"),
]
urlpatterns = [
    path("", listing.tournaments, name="list"),
    path("new/", terms.new, name="new"),
    path("new/dates/", terms.dates, name="dates"),
    path("<slug:tournament_id>/", include(of_a_tournament)),
]
