"""The set phrases. Keys are stored and sent by programs, so one may be added but never removed.

None of them speaks of cards, since they are all that partners can say at a ranked table.
"""

from django.utils.translation import gettext_lazy as _

PHRASES = {
    "hello": _("Hello!"),
    "good_luck": _("Good luck!"),
    "well_played": _("Well played!"),
    "lucky": _("What luck!"),
    "oops": _("Oops!"),
    "thanks": _("Thanks!"),
    "good_game": _("Good game!"),
    "another": _("Another one?"),
    "goodbye": _("See you!"),
}
