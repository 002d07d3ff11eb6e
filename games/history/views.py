from typing import cast

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.history.entries import entries, past_seats

PAGE_SIZE = 20


@require_safe
@login_required
def mine(request: HttpRequest) -> HttpResponse:
    page = Paginator(past_seats(cast(User, request.user)), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "history/mine.html", {"page": page, "entries": entries(list(page))})
