"""Asking "are you sure?" about a form, and sending it again with the answer."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from accounts.decorators import View
from tournaments.entry.names import Unanswered
from tournaments.permissions import visible_or_404


def answers_in(request: HttpRequest) -> list[str]:
    return request.POST.getlist("answered")


def asking(*, no_leads_to: str) -> Callable[[View], View]:
    def decorator(view: View) -> View:
        @wraps(view)
        def asking_view(request: HttpRequest, tournament_id: str, **arguments: Any) -> HttpResponse:
            try:
                return view(request, tournament_id, **arguments)
            except Unanswered as unanswered:
                fresh = ("csrfmiddlewaretoken", "answered")
                sent = [(name, value) for name, value in request.POST.items() if name not in fresh]
                context = {
                    "tournament": visible_or_404(request, tournament_id),
                    "questions": unanswered.questions,
                    "instead": unanswered.instead,
                    "sent": sent + [("answered", question) for question in answers_in(request)],
                    "back": reverse(no_leads_to, args=[tournament_id]),
                }
                return render(request, "tournaments/entry/ask.html", context)

        return asking_view

    return decorator
