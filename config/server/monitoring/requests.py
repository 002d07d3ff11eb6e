"""A line in the log for each request, where TAPETE_LOG_REQUESTS asks for it."""

import logging
import time

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path

from common.addresses import address_of

logger = logging.getLogger("tapete.request")


class RequestLogMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        request.META["tapete.started"] = time.perf_counter()

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        fields = {
            "client": str(address_of(request)),
            "method": request.method,
            "path": escape_uri_path(request.path),
            "status": response.status_code,
            "ms": round(1000 * (time.perf_counter() - request.META["tapete.started"])),
        }
        logger.info("%(client)s %(method)s %(path)s %(status)s %(ms)s ms", fields, extra={"fields": fields})
        return response
