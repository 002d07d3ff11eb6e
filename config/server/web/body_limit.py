"""How large a request's body may be. The server drops a larger one unread, and this explains why."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from common.refusals import Refusal, json_error
from tournaments.entry.imports.sheet import MAX_BYTES

# Over the largest file that is taken, so that one a little too large is refused beside its own field.
MAX_BYTES_WITH_FILES = 2 * MAX_BYTES


def most_bytes(content_type: str) -> int:
    with_files = content_type.lower().startswith("multipart/form-data")
    return MAX_BYTES_WITH_FILES if with_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE


class BodyLimitMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = str(request.META.get("CONTENT_LENGTH", ""))
        limit = most_bytes(request.META.get("CONTENT_TYPE", ""))
        return _too_large(request, limit) if length.isdecimal() and int(length) > limit else None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """A form with files can still have too much in its other fields."""
    if isinstance(exception, RequestDataTooBig):
        return _too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    return defaults.bad_request(request, exception)


def _too_large(request: HttpRequest, limit: int) -> HttpResponse:
    if request.path.startswith("/api/"):
        return json_error(
            Refusal("too_large", _("The body can have at most %(limit)s bytes.") % {"limit": limit})
        )
    context = {"form_bytes": settings.DATA_UPLOAD_MAX_MEMORY_SIZE, "file_bytes": MAX_BYTES}
    return render(request, "413.html", context, status=413)
