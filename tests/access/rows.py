"""The words in which the table of who may do what is written."""

from collections.abc import Callable
from dataclasses import dataclass, field

VISITOR = {"visitor"}
GUEST = {"guest"}
#: Sits at the tables, has entered the tournaments, and owns the token, the block and the place in the queue.
PLAYER = {"player"}
#: Sits at some of the same tables, and organises tournaments of their own.
OTHER = {"other"}
ORGANISER = {"organiser"}
CO_ORGANISER = {"co-organiser"}
#: Staff who may change reports and users, and nothing else.
MODERATOR = {"moderator"}
SUPERUSER = {"superuser"}
#: The player's token, with no cookie.
PROGRAM = {"program"}

NOBODY = set()
ORGANISERS = ORGANISER | CO_ORGANISER
STAFF = MODERATOR | SUPERUSER
ACCOUNTS = PLAYER | OTHER | ORGANISERS | STAFF
LOGGED_IN = ACCOUNTS | GUEST
EVERYONE = LOGGED_IN | VISITOR | PROGRAM


@dataclass(frozen=True)
class Row:
    """A request, and `who` may make it. Names in braces are those of `World.ids`."""

    method: str
    url: str
    who: set[str]
    #: The form, or a function that makes it from the world.
    data: dict | Callable = field(default_factory=dict)
    #: The proof that it worked: the models that changed, the answer's text, or where it leads.
    changes: str = ""
    shows: str = ""
    leads_to: str = ""
    status: int = 200
    #: How it is refused, where nobody's success proves that the address is right.
    refusal: int | None = None
    #: A page that is opened first, in the same session.
    after: str = ""
    #: A model that may change on the way, whoever asks.
    may_touch: str = ""
    #: A key in the address is all the permission, and no cookie counts. So there is nothing to forge.
    by_key_alone: bool = False

    def __str__(self):
        return f"{self.method} {self.url} {self.action}".strip()

    @property
    def action(self):
        return "" if callable(self.data) else self.data.get("action", "")

    @property
    def roles(self):
        """Whom it is tried as. Three roles are tried only where they differ from the other six."""
        roles = VISITOR | GUEST | PLAYER | OTHER | ORGANISER | SUPERUSER
        if self.url.startswith("/tournaments/") and self.who <= ORGANISERS:
            roles |= CO_ORGANISER
        if self.url.startswith("/admin/"):
            roles |= MODERATOR
        if self.url.startswith("/api/v1/"):
            roles |= PROGRAM
        return roles

    @property
    def actor(self):
        """One who may do it, with a cookie if possible. If nobody may, the most powerful."""
        order = ["player", "organiser", "superuser", "other", "guest", "visitor"]
        return next((role for role in order if role in self.who), "superuser")


def get(url, who, **proof):
    return Row("GET", url, who, **proof)


def post(url, who, data=None, **proof):
    return Row("POST", url, who, data or {}, **proof)
