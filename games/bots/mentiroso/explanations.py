"""The coach's reasons in words, for reviews and puzzles alike, and the theme of each."""

from common.types import Json
from games.bots.puzzles import Translate
from games.rules.wording import gettext_noop

THEMES = {
    "count": gettext_noop("Count to four"),
    "remember": gettext_noop("Remember the cards"),
    "odds": gettext_noop("Weigh the odds"),
    "believe": gettext_noop("Know when to believe"),
    "lead": gettext_noop("Choose the rank"),
    "cards": gettext_noop("Choose the cards"),
    "number": gettext_noop("Choose how many"),
    "way_out": gettext_noop("Prepare your way out"),
}

_BY_THEME = {
    "count": {
        "proof_in_hand": gettext_noop(
            "There are four cards of each rank. With %(held)s of them in hand, a claim of %(count)s more is "
            "surely a lie."
        ),
        "proof_discarded": gettext_noop(
            "All four cards of that rank have been discarded. The claim is surely a lie, so challenge it."
        ),
        "rank_gone": gettext_noop(
            "All four cards of that rank have been discarded, so anyone can tell that it is a lie."
        ),
        "overclaimed": gettext_noop(
            "The others have claimed %(claimed)s of that rank this round, and could have only %(room)s "
            "between them. This is a lie about %(percent)s times in 100."
        ),
    },
    "remember": {
        "proof_remembered": gettext_noop(
            "From the cards seen so far, that player could have had at most %(most)s of that rank, and "
            "claimed %(count)s. It is surely a lie."
        ),
        "exposed": gettext_noop(
            "The next player began the round with at least %(theirs)s of the %(in_play)s cards that fit the "
            "claim, so they can tell that a play of %(count)s is a lie."
        ),
    },
    "odds": {
        "likely_lie": gettext_noop(
            "There is no proof, but this is a lie about %(percent)s times in 100. The others have claimed "
            "%(claimed)s of that rank, of the %(room)s that they could have."
        ),
        "near_winning": gettext_noop(
            "That player is down to %(left)s in hand and may go out next. Even at %(percent)s in 100, a "
            "challenge is the best way to stop them."
        ),
        "risky_bluff": gettext_noop(
            "A bluff that is caught takes the pile of %(pile)s anyway. A challenge risks no more, and is "
            "right about %(percent)s times in 100."
        ),
        "worth_a_challenge": gettext_noop(
            "A challenge is right about %(percent)s times in 100 here. With a pile of %(pile)s, that is "
            "worth more than these cards."
        ),
        "play_on": gettext_noop(
            "It may well be a lie, but catching it would only pass on a pile of %(pile)s. Playing on, down "
            "to %(left)s in hand, gains more."
        ),
    },
    "believe": {
        "true_claim": gettext_noop(
            "That player could have had %(most)s of that rank, and the chance of a lie is about %(percent)s "
            "in 100. A challenge risks a pile of %(pile)s, and there was a true play."
        ),
        "bluff": gettext_noop(
            "The chance of a lie is about %(percent)s in 100, so a challenge would probably take the pile "
            "of %(pile)s. A bluff that is caught costs no more, and it may get through."
        ),
    },
    "lead": {
        "rank_held": gettext_noop(
            "The hand had %(held)s of the rank claimed, and %(instead)s of the better one, which needs no "
            "lie."
        ),
        "next_holds": gettext_noop(
            "The next player is known to hold %(theirs)s of the rank claimed, to follow with or to count "
            "against it. Of the better rank, %(instead)s."
        ),
        "next_lacks": gettext_noop(
            "The next player can have at most %(instead)s of the better rank, so it is harder to follow. Of "
            "the other, up to %(theirs)s."
        ),
    },
    "cards": {
        "needless_lie": gettext_noop(
            "A lie risks taking a pile of %(stake)s, and there was a true play that is safe from any "
            "challenge."
        ),
        "joker_spent": gettext_noop(
            "A joker is true for any claim, so it is worth keeping for the end. The better move saves one."
        ),
        "keep_true": gettext_noop(
            "The better move keeps back %(kept)s of that rank, to play safely when the turn comes round "
            "again."
        ),
    },
    "number": {
        "too_few": gettext_noop(
            "The better move gets rid of %(instead)s cards, and the other of only %(count)s."
        ),
        "too_many": gettext_noop("A lie with %(count)s cards is easier to doubt than a play of %(instead)s."),
    },
    "way_out": {
        "go_out": gettext_noop(
            "All the cards in hand could have gone down as the truth, which wins the hand at once."
        ),
        "false_last_cards": gettext_noop(
            "Last cards are always turned up, so a lie with them is sure to be caught."
        ),
        "one_rank_left": gettext_noop(
            "The better move leaves one rank in hand, to go out with the truth. The other leaves %(left)s."
        ),
        "ranks_left": gettext_noop(
            "The better move leaves %(instead)s different ranks to get rid of, and the other %(left)s."
        ),
    },
    "": {
        "plays_out": gettext_noop(
            "No one fact decides it: from positions like this, the better move wins the hand more often."
        ),
    },
}
SENTENCES = {code: sentence for each in _BY_THEME.values() for code, sentence in each.items()}


def theme_of(reason: Json) -> str:
    """Empty if it has no plain one."""
    return next(theme for theme, sentences in _BY_THEME.items() if reason["code"] in sentences)


def explain(explanation: Json, translate: Translate) -> str:
    return translate(SENTENCES[explanation["code"]]) % explanation
