"""`{% once a b %}...{% endonce %}` draws a part of a page once for each language, and each `a` and `b`.

The part must show nothing else that can change, but for what follows `filling`: in
`{% once game filling match_id csrf_token %}`, each page gets its own in place of the first one's. Those must
be long random words, which need no escaping and can't be there by chance.

Django's `cache` tag would hash a key and unpickle the text, or ask Redis, which costs more than most parts.
"""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

register = template.Library()

#: Of one part. Past it they are all forgotten.
MAX_VERSIONS = 256


class OnceNode(template.Node):
    def __init__(
        self, nodelist: NodeList, varies_by: list[FilterExpression], filling: list[FilterExpression]
    ) -> None:
        self.nodelist, self.varies_by, self.filling = nodelist, varies_by, filling
        self.drawn: dict[tuple[object, ...], tuple[str, list[str]]] = {}

    def render(self, context: template.Context) -> str:
        key = (get_language(), *(each.resolve(context) for each in self.varies_by))
        words = [str(each.resolve(context)) for each in self.filling]
        if (drawn := self.drawn.get(key)) is None:
            if len(self.drawn) >= MAX_VERSIONS:
                self.drawn.clear()
            drawn = self.drawn[key] = self.nodelist.render(context), words
        text, first_words = drawn
        for first, own in zip(first_words, words, strict=True):
            text = text.replace(first, own)
        return mark_safe(text)


@register.tag
def once(parser: Parser, token: Token) -> OnceNode:
    nodelist = parser.parse(["endonce"])
    parser.delete_first_token()
    names = token.split_contents()[1:]
    split = names.index("filling") if "filling" in names else len(names)
    varies_by, filling = (
        list(map(parser.compile_filter, part)) for part in (names[:split], names[split + 1 :])
    )
    return OnceNode(nodelist, varies_by, filling)
