"""What the site stores about people, as the privacy page lists it.

Each entry names the fields that its words cover, and its files in the account's export. A test sets them
beside the models. Every period comes from the constant that the deleting task uses.
"""

from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.utils.translation import gettext as _

from accounts import guests
from accounts.admission import models as admission
from accounts.models.moderation import RECORDS_KEPT_FOR
from accounts.models.users import NAME_HELD_FOR
from accounts.notifications import models as notifications
from config.legal.tasks import ADMIN_LOG_KEPT_FOR
from games.chat import models as chat
from games.web.matchmaking import penalties
from games.web.matchmaking import tasks as matchmaking
from tournaments.engine import journal
from tournaments.entry.imports import previews

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)
#: A rate's count stays in the cache for twice its period, and the longest period is a day.
COUNTS_KEPT_FOR = timedelta(days=2)


@dataclass(frozen=True, kw_only=True)
class Stored:
    title: str
    what: str
    why: str
    seen_by: str
    kept: str
    #: By model, with spaces between. A model's `id` goes without saying.
    fields: dict[str, str] = field(default_factory=dict)
    exported_as: str = ""
    #: What the export leaves out of this, and why.
    not_exported: str = ""


def stored_data() -> list[Stored]:
    """In the active language."""
    return [*_identity(), *_play(), *_company(), *_moderation(), *_running_the_site()]


def _identity() -> list[Stored]:
    account = Stored(
        title=_("Your account"),
        what=_(
            "Your names, a hash of your password, your email if you give one, your language and time "
            "zone, your preferences and API tokens, any staff permissions, and when you joined and last "
            "logged in."
        ),
        why=_("To know you when you come back, and to let you in if you forget your password."),
        seen_by=_(
            "Anyone who can open the site sees your names, the month that you joined, whether the account "
            "is a bot's and, unless you hide it, when you are here. Only you and staff see the rest."
        ),
        kept=_(
            "Until you delete the account. A hash of your name then stays for %(days)s days, so that nobody "
            "can pass as you."
        )
        % {"days": NAME_HELD_FOR.days},
        fields={
            "accounts.User": "username display_name folded_name name_skeleton display_skeleton first_name "
            "last_name password email email_confirmed "
            "pending_email language time_zone browser_language browser_time_zone hides_presence is_bot "
            "is_sample is_active is_deleted is_staff is_superuser date_joined last_login",
            "accounts.User_groups": "user group",
            "accounts.User_user_permissions": "user permission",
            "accounts.HeldName": "digest until",
            "accounts.Token": "user name digest created_at",
            "account.EmailAddress": "user email verified primary",
            "account.EmailConfirmation": "email_address created sent key",
        },
        exported_as="account tokens",
        not_exported=_("The hashes of your password and tokens, which are secret."),
    )
    guest = Stored(
        title=_("Playing as a guest"),
        what=_("A name that the site makes up, the day of your last visit, and what you play and choose."),
        why=_("To let you play without an account."),
        seen_by=_("Whoever sees your matches sees that name."),
        kept=_(
            "Until %(days)s days pass without a visit, and you have no slow match under way. The name and "
            "its matches stay longer if they are in someone else's history or in a report, or if staff "
            "suspended the guest."
        )
        % {"days": guests.KEPT_FOR.days},
        fields={"accounts.User": "is_guest"},
        exported_as="account",
    )
    session = Stored(
        title=_("Your sessions"),
        what=_(
            "For each browser, who is logged in, the name or email typed to do so, the invitations opened "
            "there, and a random mark if it sent a table's result."
        ),
        why=_("To keep you logged in from one page to the next."),
        seen_by=_("No page shows them."),
        kept=_("Until you log out, or for %(days)s days. A guest's lasts %(guest_days)s.")
        % {"days": timedelta(seconds=settings.SESSION_COOKIE_AGE).days, "guest_days": guests.KEPT_FOR.days},
        fields={"sessions.Session": "session_key session_data expire_date"},
        not_exported=_("All of it, since a session is a key to your account."),
    )
    joining = Stored(
        title=_("Invitations and requests to join"),
        what=_(
            "If staff approve new accounts, your request, what you say about yourself, and their answer. "
            "If they invite you, any note that they make of whom the link is for."
        ),
        why=_("To decide who joins, and to tell you, also by email if you gave one."),
        seen_by=_("Staff."),
        kept=_(
            "A request, until it is approved. Otherwise it is deleted with its account after %(days)s days. "
            "An invitation, until %(invitation_days)s days after it expires."
        )
        % {
            "days": admission.APPLICATION_KEPT_FOR.days,
            "invitation_days": admission.INVITATION_KEPT_FOR.days,
        },
        fields={
            "admission.Application": "user guest introduction refused created_at",
            "admission.InvitationLink": "note",
        },
        exported_as="requests_to_join",
        not_exported=_("The note on an invitation, which is tied to no account."),
    )
    return [account, guest, session, joining]


def _play() -> list[Stored]:
    matches = Stored(
        title=_("Matches and ratings"),
        what=_(
            "Who sat where, every card and move with its time, who left or ran out of time, the result and "
            "its review, and the ratings and statistics that follow from them."
        ),
        why=_("To run the match, replay it, prove that the deal was fair and pair players of a like level."),
        seen_by=_(
            "Anyone who can open the site sees profiles, ratings and public matches. A private match is "
            "seen by staff and whoever has its link. Hidden cards are shown only once a match is over."
        ),
        kept=_(
            "With no time limit, because your opponents' history and ratings rest on them. If you delete "
            "your account they stay without your name, and your statistics are erased."
        ),
        fields={
            "matches.Match": "game options pace turn_seconds reserve_seconds ranked private is_fixture "
            "by_agreement limit_seconds going_on shared_deal secret_until hand_limit host rematch status "
            "seed state turn result called_off created_at started_at finished_at",
            "matches.Seat": "match number user bot party came_by ready ready_at cut present reserve_left "
            "seconds_excused timeouts left left_at place score side ended_at",
            "matches.Move": "match version seat move auto forced events made_at",
            "matches.Visit": "channel seat seen_at",
            "replay.Review": "match remarks result digest",
            "ratings.Rating": "user ladder mu sigma matches against_people",
            "ratings.Result": "key ladder void hasty created_at",
            "ratings.RatingChange": "result seat side place user bot left mu_before sigma_before mu_after "
            "sigma_after shown_before shown_after weight provisional reasons",
            "profiles.Appearance": "user match ladder ranked private finished_at won counts",
            "profiles.Totals": "user ladder ranked private wins losses counts",
            "profiles.Rivalry": "user rival with_private matches wins losses",
        },
        exported_as="matches ratings rating_changes statistics head_to_head",
    )
    finding = Stored(
        title=_("Finding a match"),
        what=_(
            "Your place in the queue, challenges sent and received, the matches that you missed or left, "
            "and the options of your last table."
        ),
        why=_("To seat you with others, and to make those who leave matches wait."),
        seen_by=_("You, and the other player in a challenge."),
        kept=_(
            "Your place, for %(minutes)s minutes after you go. A challenge, for %(hours)s hours after it "
            "expires. A missed match, for %(lapse_hours)s hours. The options, until you delete your account."
        )
        % {
            "minutes": matchmaking.PLACE_KEPT_FOR // MINUTE,
            "hours": matchmaking.INVITATIONS_KEPT_FOR // HOUR,
            "lapse_hours": penalties.REMEMBERED_FOR // HOUR,
        },
        fields={
            "matchmaking.Ticket": "user ladder partner joined_at seen_at took_bots_at",
            "matchmaking.Invitation": "sender recipient game ranked ladder pace sent_at expires_at answer "
            "match",
            "matchmaking.Lapse": "user kind at wait_until",
            "lobby.LastChoices": "user game ranked choices",
        },
        exported_as="queue invitations queue_waits table_choices",
    )
    practice = Stored(
        title=_("Practice"),
        what=_(
            "Your answers to puzzles and your puzzle rating, mistakes from your reviewed matches, your "
            "daily deals, and the deals that you send or are sent."
        ),
        why=_("To give you puzzles of your level, and to compare scores on the same deal."),
        seen_by=_(
            "Anyone who can open the site sees the daily deal's board. Those who share a deal see each "
            "other's scores. Only you see your answers and your list of mistakes."
        ),
        kept=_("Until you delete your account."),
        fields={
            "practice.Solver": "user game mu sigma tried solved",
            "practice.Answer": "user puzzle move right rating_change answered_at",
            "practice.Mistake": "user match move remark streak due_at",
            "deals.DailyTry": "deal user match points conceded late",
            "deals.SentDeal": "key seat",
            "deals.SentTry": "deal user match",
        },
        exported_as="puzzle_ratings puzzle_answers mistakes daily_deals deals_sent deals_from_friends",
    )
    tournaments = Stored(
        title=_("Tournaments and seasons"),
        what=_(
            "Who organises and who enters, with partners, clubs, attendance, who has paid, agreed dates, "
            "results, announcements and a log of changes. Organisers can also type or import the names of "
            "people who have no account."
        ),
        why=_("To draw the rounds, and to publish results and standings."),
        seen_by=_(
            "Anyone who can open the site or, for a private event, whoever has its link. Payments are not "
            "public. Organisers can print and export their lists."
        ),
        kept=_(
            "With no time limit, as the record of the competition. If you delete your account, results "
            "stay without its name. To have a typed name changed, ask the organiser or staff. Copies for "
            "undoing a change go after %(days)s days, once the event is over, and the preview of an import "
            "after %(minutes)s minutes."
        )
        % {"days": journal.KEPT_FOR.days, "minutes": previews.KEPT_SECONDS // 60},
        fields={
            "tournaments.Tournament": "name description organiser venue fee prizes time_zone cancel_reason",
            "tournaments.Tournament_co_organisers": "tournament user",
            "tournaments.Announcement": "tournament author text posted_at",
            "tournaments.Entrant": "tournament name club status checked_in paid seed line away first_round "
            "last_round final_place entered_at",
            "tournaments.Member": "entrant tournament user bot name claimed_name",
            "tournaments.Invitation": "entrant sender recipient replaces",
            "tournaments.Table": "remark match decided_at decided_by postponed_to agreed_at",
            "tournaments.Place": "round entrant table side place score absent",
            "tournaments.ResultReport": "table sender outcome sent_at entrant objected",
            "tournaments.Arrangement": "table proposed_by proposed_time offered_by offered_pace "
            "offered_until stands_at credited was_disputed reminded_of_deadline reminded_of_time",
            "tournaments.PersonalLink": "entrant key",
            "tournaments.LogEntry": "tournament actor act details at undone undoes",
            "tournaments.Journal": "entry consequences status changes cut_short",
            "tournaments.Season": "name organiser",
            "tournaments.Season_co_organisers": "season user",
            "tournaments.NameLink": "season key other same",
        },
        exported_as="tournament_entries tournament_invitations tournaments_organised "
        "tournament_announcements seasons_organised season_results",
        not_exported=_("Each round's results, dates and log, which are on the event's own pages."),
    )
    return [matches, finding, practice, tournaments]


def _company() -> list[Stored]:
    lines = Stored(
        title=_("Chat"),
        what=_("What you write at a table, when you wrote it, and how far you have read."),
        why=_("To show it at the table, also to those who reconnect."),
        seen_by=_("Whoever plays at that table or watches it, and staff if someone reports it."),
        kept=_(
            "For %(days)s days. In a slow or untimed match they count from its end, but no line waits for "
            "that more than %(most)s days. Deleting your account erases your lines at once, except for "
            "copies in reports."
        )
        % {"days": chat.DAYS_KEPT, "most": chat.MAX_DAYS_HELD},
        fields={
            "chat.Line": "room author spectator phrase text said_at held_until",
            "chat.Bookmark": "user room line",
        },
        exported_as="chat chat_read",
    )
    people = Stored(
        title=_("Whom you follow and block"),
        what=_("The players that you follow or block, and since when."),
        why=_("To show your friends first, and to keep you apart from those whom you block."),
        seen_by=_("Only you see your lists, though someone that you block may notice it."),
        kept=_("Until you undo it or delete your account. Others' blocks of you stay, without your name."),
        fields={
            "accounts.Follow": "follower followed created_at",
            "accounts.Block": "blocker blocked created_at",
        },
        exported_as="following blocks",
    )
    notices = Stored(
        title=_("Notifications"),
        what=_(
            "Your inbox, how much you have read, how you want to be told and when you were last mailed. If "
            "you turn on push, the address and keys that your browser gives for it."
        ),
        why=_("To tell you of your turns, challenges and tournaments."),
        seen_by=_(
            "You. Mail passes through the site's mail provider and yours. Push passes, encrypted, through "
            "the service of your browser's maker, such as Google, Apple, Mozilla or Microsoft, which may "
            "be in another country."
        ),
        kept=_(
            "The newest %(most)s, for up to %(days)s days. A push address, until you turn push off or log "
            "out on that device. Your choices, until you delete your account."
        )
        % {"most": notifications.MAX_KEPT, "days": notifications.KEPT_FOR.days},
        fields={
            "notifications.Notification": "user kind about url facts sender match_id due_at created_at "
            "read_at push_due_at mail_due_at",
            "notifications.Choice": "user kind channel wanted",
            "delivery.Device": "user endpoint p256dh auth cookie login created_at paused_until",
            "delivery.GatheredMail": "user sent_at",
            "delivery.Delivery": "notification device route due_at claimed failures",
        },
        exported_as="notifications notification_choices devices last_gathered_mail",
        not_exported=_("Push addresses and their keys, which are secret."),
    )
    return [lines, people, notices]


def _moderation() -> list[Stored]:
    reports = Stored(
        title=_("Reports and moderation"),
        what=_(
            "Who reported what and why, with a copy of what was said. What staff did about it and why, "
            "with any name or words that they hid or changed."
        ),
        why=_("To deal with abuse, and to be able to undo a mistake."),
        seen_by=_("Staff. The person concerned is told what was done and why, but not who reported them."),
        kept=_(
            "For %(days)s days, or longer while a report awaits review or a measure is in force. If you "
            "delete your account, they stay without your name."
        )
        % {"days": RECORDS_KEPT_FOR.days},
        fields={
            "accounts.User": "suspensions",
            "accounts.Report": "reporter reported reason note evidence page subject_kind subject_key status "
            "created_at",
            "accounts.Act": "subject_kind subject_key remedy report staff reason text before created_at "
            "until ended_at mail_due undone undone_by",
            "accounts.Act_people": "act user",
            "chat.Line": "hidden",
            "tournaments.Announcement": "hidden",
            "tournaments.Tournament": "hidden barred_names",
            "tournaments.Season": "barred_names",
            "accounts.FormerName": "user username display_name name_skeleton display_skeleton created_at",
        },
        exported_as="reports moderation former_names",
        not_exported=_("Reports about you, which would give away who sent them."),
    )
    admin_log = Stored(
        title=_("Changes made by staff"),
        what=_("Which member of staff changed which account or setting, and when."),
        why=_("So that staff can answer for what they do."),
        seen_by=_("Staff."),
        kept=_("For %(days)s days.") % {"days": ADMIN_LOG_KEPT_FOR.days},
        fields={
            "admin.LogEntry": "action_time user content_type object_id object_repr action_flag change_message"
        },
        not_exported=_("All of it. Ask whoever is responsible for the site."),
    )
    return [reports, admin_log]


def _running_the_site() -> list[Stored]:
    logs_requests = any(name.endswith(".RequestLogMiddleware") for name in settings.MIDDLEWARE)
    network = Stored(
        title=_("Your IP address, and the server's logs"),
        what=_(
            "A count of what comes from your network, and a log of errors. This site also logs each "
            "request, with its IP address and page."
        )
        if logs_requests
        else _(
            "A count of what comes from your network, and a log of errors. This site keeps no log of "
            "visits, though the company that hosts or connects it may."
        ),
        why=_("To stop floods and the guessing of passwords, and to mend faults."),
        seen_by=_("Whoever runs the server."),
        kept=_(
            "The counts, for %(days)s days at most, and never in the database. The logs, until whoever runs "
            "the server deletes them."
        )
        % {"days": COUNTS_KEPT_FOR.days},
        not_exported=_("All of it. Ask whoever is responsible for the site."),
    )
    backups = Stored(
        title=_("Backups"),
        what=_("A daily copy of the database. What you delete stays in the copies made before."),
        why=_("To bring the site back after a failure."),
        seen_by=_("Whoever runs the server, and the site's chief administrators."),
        kept=_(
            "For up to %(days)s days, except that the newest good one is always kept. Copies that are "
            "downloaded, made by hand or made before an upgrade stay until whoever runs the site deletes "
            "them."
        )
        % {"days": settings.BACKUP_DAYS},
        not_exported=_("All of it. Ask whoever is responsible for the site."),
    )
    return [network, backups]
