from django.urls import path

from games.web.matchmaking.views import invitations, queue

app_name = "matchmaking"
urlpatterns = [
    path("", queue.queue, name="queue"),
    path("away/", queue.step_away, name="step_away"),
    path("leave/", queue.leave, name="leave"),
    path("bots/", queue.take_bots, name="take_bots"),
    path("challenge/", invitations.challenge, name="challenge"),
    path("partner/<slug:ladder>/", invitations.partner, name="partner"),
    path("invitations/<int:pk>/", invitations.invitation, name="invitation"),
    path("invitations/<int:pk>/accept/", invitations.accept, name="accept"),
    path("invitations/<int:pk>/decline/", invitations.decline, name="decline"),
]
