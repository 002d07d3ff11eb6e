from django import template

from accounts.models import Report
from accounts.moderation.reporting import MAX_NOTE
from accounts.site.current import current_site
from games.chat.models import MAX_TEXT

register = template.Library()


@register.inclusion_tag("chat/panel.html", takes_context=True)
def chat_panel(context: template.Context, guest_url: str, room_key: str) -> dict[str, object]:
    """A POST to `guest_url` makes a visitor a guest, and leads back to the chat."""
    return {
        "guest_url": guest_url,
        "allows_guests": current_site().allows_guests,
        "path": context["request"].path,
        "user": context["request"].user,
        "room_key": room_key,
        "max_text": MAX_TEXT,
        "max_note": MAX_NOTE,
        "reasons": Report.Reason.choices,
    }
