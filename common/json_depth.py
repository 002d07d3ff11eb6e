"""How deep the JSON of a socket's message or an API request may go."""

from django.utils.translation import gettext as _

from common.refusals import Refusal

MAX_DEPTH = 16


def check_depth(value: object, *, code: str) -> None:
    level = [value]
    for _depth in range(MAX_DEPTH + 1):
        nests = [item for item in level if isinstance(item, dict | list)]
        if not nests:
            return
        level = [inner for nest in nests for inner in (nest.values() if isinstance(nest, dict) else nest)]
    raise too_deep(code)


def too_deep(code: str) -> Refusal:
    return Refusal(code, _("JSON can be nested at most %(limit)s levels deep.") % {"limit": MAX_DEPTH})
