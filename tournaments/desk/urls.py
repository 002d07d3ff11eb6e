from django.urls import include, path

from tournaments.desk.views import (
    announcements,
    board,
    control,
    dates,
    length,
    papers,
    payments,
    reports,
    results,
    swaps,
    undo,
)
from tournaments.engine.control import pause, resume

desk = [
    path("", board.desk, name="desk"),
    path("start/", control.start, name="desk_start"),
    path("draw/", control.draw, name="desk_draw"),
    path("pause/", control.act, {"action": pause}, name="desk_pause"),
    path("resume/", control.act, {"action": resume}, name="desk_resume"),
    path("cancel/", control.cancel, name="desk_cancel"),
    path("finish/", length.finish, name="desk_finish"),
    path("rounds/", length.rounds, name="desk_rounds"),
    path("swap/", swaps.choose, name="desk_swap_choice"),
    path("swap/<int:one>/", swaps.choose, name="desk_swap_with"),
    path("swap/<int:one>/<int:other>/", swaps.swap, name="desk_swap"),
    path("field/", control.field, name="desk_field"),
    path("field/<int:entrant_id>/", control.remove, name="desk_remove"),
    path("undo/<int:entry_id>/", undo.undo, name="desk_undo"),
    path("organisers/", control.co_organisers, name="desk_organisers"),
    path("announcements/", announcements.announce, name="desk_announcements"),
    path("announcements/<int:announcement_id>/", announcements.remove, name="desk_remove_announcement"),
    path("paid/", payments.paid_list, name="desk_payments"),
    path("paid/<int:entrant_id>/", payments.tick, name="desk_paid"),
    path("tables/<int:table_id>/", results.result, name="desk_table"),
    path("tables/<int:table_id>/confirm/", results.confirm, name="desk_confirm"),
    path("tables/<int:table_id>/clear/", results.clear, name="desk_clear"),
    path("tables/<int:table_id>/postpone/", dates.postpone, name="desk_postpone"),
    path("calendar/", papers.calendar, name="desk_calendar"),
    path("rounds/<int:number>/move/", dates.move, name="desk_move"),
    path("rounds/<int:number>/by-table/", papers.by_table, name="desk_by_table"),
    path("rounds/<int:number>/by-name/", papers.by_name, name="desk_by_name"),
    path("rounds/<int:number>/slips/", papers.slips, name="desk_slips"),
]

urlpatterns = [
    path("<slug:tournament_id>/desk/", include(desk)),
    path("report/<slug:key>/", reports.report, name="report"),
]
