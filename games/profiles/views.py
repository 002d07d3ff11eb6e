from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User


def leaderboards(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def profile(request: HttpRequest, username: str) -> HttpResponse:
    return render(request, "profiles/profile.html", {"player": get_object_or_404(User.named(username))})
