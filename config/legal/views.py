from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from config.legal.cookies import cookies
from config.legal.default_texts import default_text
from config.legal.markup import blocks_of
from config.legal.models import LegalText, Page
from config.legal.stored_data import stored_data


@require_safe
def legal_page(request: HttpRequest, page: Page) -> HttpResponse:
    language = get_language()[:2]
    edited = {each.language: each for each in LegalText.objects.filter(page=page)}
    own = edited.get(language)
    context = {
        "page": page,
        "title": page.label,
        "language": language,
        "own": own,
        # The default text must not pass for the host's, where they have written theirs in another language.
        "edited_in": [] if own else [each for each in settings.LANGUAGES if each[0] in edited],
        "blocks": blocks_of(own.text if own else default_text(page, language)),
        "stored_data": stored_data,
        "cookies": cookies,
    }
    return render(request, "legal/page.html", context)
