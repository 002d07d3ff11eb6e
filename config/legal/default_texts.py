"""The pages' wording until the host changes it, in the marks of `markup`.

No period stands here, since a text that the host has edited would keep the old figure.
"""

from django.utils import translation
from django.utils.translation import gettext as _

from config.legal.models import Page


def default_text(page: str, language: str) -> str:
    with translation.override(language):
        return "\n\n".join(_privacy() if page == Page.PRIVACY else _terms())


def _privacy() -> list[str]:
    return [
        _(
            "This site keeps what it needs for you to play. It shows no adverts, does not track you, sells "
            "nothing about you and loads nothing from other sites."
        ),
        "# " + _("Who is responsible"),
        "{responsible}",
        "# " + _("What is stored"),
        "{data}",
        _(
            "Whoever runs the server, and the company that hosts it, can reach all that is stored there. "
            "On a site for members only, “anyone who can open the site” means its members."
        ),
        "# " + _("On what grounds"),
        _(
            "Your account, matches and entries are needed to give you the service that you ask for. "
            "Moderation, limits, backups and the record of results rest on everyone's legitimate interest "
            "in fair and safe play. Email and push are your choice, and you can withdraw them at any time."
        ),
        "# " + _("Your rights"),
        _(
            "Under Account you can download your data, change your email and preferences, and delete your "
            "account. You can also ask whoever is responsible to show, correct or erase your data, or to "
            "limit or stop its use, even if you have no account. If the answer does not satisfy you, you "
            "can complain to your country's data protection authority: in Spain, the AEPD."
        ),
        "# " + _("Cookies"),
        _("All are the site's own, and serve only to make it work."),
        "{cookies}",
        _(
            "Your browser also keeps your theme, sound and animation settings, whom you have muted, which "
            "notices you have seen or declined, your last tap on a form, your cut of each match's pack and "
            "a page to show when you are offline. Clearing this site's data in the browser removes them."
        ),
    ]


def _terms() -> list[str]:
    rules = [
        _("Treat others with respect: no insults, harassment, spam or unlawful content."),
        _("Choose names that offend nobody, and don't pass as someone else."),
        _(
            "Don't cheat: no outside help, secret agreements or second accounts in ranked matches or "
            "tournaments. A program must play from an account that is marked as a bot."
        ),
        _("Play your matches to the end. If you have to go, resign."),
        _("Don't overload the site, or try to get into what is not yours."),
    ]
    return [
        _(
            "This is a site for playing cards. By using it, with an account or as a guest, you accept these "
            "terms."
        ),
        "# " + _("Who is responsible"),
        "{responsible}",
        "# " + _("Your account"),
        _(
            "Keep your password to yourself, since you answer for what is done with your account. You can "
            "delete it whenever you like. If you are too young to consent to the use of your data, which "
            "in Spain means under 14, ask a parent or guardian first."
        ),
        "# " + _("Fair play"),
        "\n".join(f"- {rule}" for rule in rules),
        "# " + _("If the rules are broken"),
        _(
            "You can report a player, a name or an event. Staff can hide or change a name or a message, "
            "void results, and warn, silence or suspend a player. If you think that they are wrong, write "
            "to whoever is responsible."
        ),
        "# " + _("Tournaments and money"),
        _(
            "The site takes no payments and no bets. Any fee or prize is a matter between a tournament's "
            "organisers and its entrants. If you enter other people, tell them first that their names and "
            "results will be shown here."
        ),
        "# " + _("What you write and play"),
        _(
            "What you write is yours, and you allow the site to show it where you put it. Your matches can "
            "be watched, replayed and downloaded, as the privacy page explains."
        ),
        "# " + _("The service"),
        _(
            "The site is offered as it is. It may be interrupted, change or close, and a failure may lose "
            "recent matches. Any change to these terms is published on this page. Nothing here takes away "
            "the rights that the law gives you."
        ),
    ]
