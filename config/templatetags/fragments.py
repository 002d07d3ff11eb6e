"""`{% once a b %}...{% endonce %}` draws a part of a page once for each language, and each `a` and `b`.

The values must be few, and the part must show nothing else that can change: no user's text, no CSRF token.
Django's `cache` tag would hash a key and unpickle the text, or ask Redis, which costs more than most parts.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()

#: For one part. It keeps a mistaken key from filling the memory.
MAX_VERSIONS = 1024


class OnceNode(template.Node):
    def __init__(self, nodelist: NodeList, varies_by: list[FilterExpression]) -> None:
        self.nodelist, self.varies_by = nodelist, varies_by
        self.drawn: dict[tuple[object, ...], str] = {}

    def render(self, context: template.Context) -> str:
        key = (get_language(), *(each.resolve(context) for each in self.varies_by))
        if (text := self.drawn.get(key)) is None:
            text = self.nodelist.render(context)
            if len(self.drawn) < MAX_VERSIONS:
                self.drawn[key] = text
        return text


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    nodelist = parser.parse(["endonce"])
    parser.delete_first_token()
    return OnceNode(nodelist, [parser.compile_filter(each) for each in token.split_contents()[1:]])
