"""Which part of a move was wrong, and why another is better, in facts that the player could have counted.

A reason is a `code`, the `part` (`challenge`, `cards`, `number` or `rank`), and the figures of its sentence.
"""

from collections.abc import Iterator

from common.types import Json
from games.bots.mentiroso.appraisal import Appraisal, is_lie
from games.bots.mentiroso.memory import Array, count_true
from games.rules.cards import JOKERS, RANK, SUITS
from games.rules.mentiroso.claims import MAX_CARDS, is_true

_NEXT = 1


def reason(appraisal: Appraisal, *, played: Json, better: Json) -> Json:
    view, part = appraisal.view, _first_difference(played, better)
    if _empties_hand(view, better) and not is_lie(better):
        return {"code": "go_out", "part": part}
    if _empties_hand(view, played) and is_lie(played):
        return {"code": "false_last_cards", "part": part}
    if part == "challenge":
        why = (
            _to_challenge(appraisal, played) if better["type"] == "challenge" else _to_play(appraisal, better)
        )
        return why | {"part": part}
    if (exposed := _exposed(appraisal, played)) and not _exposed(appraisal, better):
        return exposed | {"part": part}
    found = [
        *_of_rank(appraisal, played, better),
        *_of_cards(view, played, better),
        *_of_number(played, better),
    ]
    return min(found, key=lambda why: why["part"] != part, default={"code": "plays_out", "part": part})


def true_cards_held(view: Json, claim: int) -> int:
    return sum(is_true(card, claim) for card in view["hand"])


def proof_in_hand(view: Json) -> int:
    """How many cards of the claimed rank the seat holds, if they alone rule the claim out."""
    held = true_cards_held(view, view["claim"])
    return held if not view["options"]["jokers"] and held + view["last_play"]["count"] > len(SUITS) else 0


def _first_difference(played: Json, better: Json) -> str:
    if played["type"] != better["type"]:
        return "challenge"
    if played["claim"] != better["claim"]:
        return "rank"
    return "cards" if len(played["cards"]) == len(better["cards"]) else "number"


def _to_challenge(appraisal: Appraisal, played: Json) -> Json:
    view, memory, seen = appraisal.view, appraisal.memory, appraisal.doubt()
    count, most = view["last_play"]["count"], _true(memory.most[memory.previous], view["claim"])
    if seen.provable:
        if held := proof_in_hand(view):
            return {"code": "proof_in_hand", "held": held, "count": count}
        if not view["options"]["jokers"] and view["claim"] in view["discarded"]:
            return {"code": "proof_discarded"}
        return {"code": "proof_remembered", "most": most, "count": count}
    odds = _odds(appraisal)
    claimed = int(memory.claimed[_NEXT:].sum())
    room = _true(memory.in_play, view["claim"]) - _true(memory.most[0], view["claim"])
    if seen.chance >= 1 / 2:
        return {
            "code": "overclaimed" if claimed > room else "likely_lie",
            "claimed": claimed,
            "room": room,
        } | odds
    if exposed := _exposed(appraisal, played):
        return exposed
    if (left := view["hand_sizes"][view["last_play"]["seat"]]) <= MAX_CARDS:
        return {"code": "near_winning", "left": left} | odds
    return {"code": "risky_bluff" if is_lie(played) else "worth_a_challenge"} | odds


def _to_play(appraisal: Appraisal, better: Json) -> Json:
    view, odds = appraisal.view, _odds(appraisal)
    if appraisal.doubt().chance >= 1 / 2:
        return {"code": "play_on", "left": len(view["hand"]) - len(better["cards"])} | odds
    most = _true(appraisal.memory.most[appraisal.memory.previous], view["claim"])
    return {"code": "bluff" if is_lie(better) else "true_claim", "most": most} | odds


def _exposed(appraisal: Appraisal, move: Json) -> Json | None:
    """Of a lie that the next player is known to be able to prove."""
    memory, claim, count = appraisal.memory, move["claim"], len(move["cards"])
    in_play, theirs = _true(memory.in_play, claim), _true(memory.least[_NEXT], claim)
    if count <= in_play - theirs:
        return None
    if not in_play:
        return {"code": "rank_gone"}
    return {"code": "exposed", "theirs": theirs, "in_play": in_play, "count": count}


def _of_rank(appraisal: Appraisal, played: Json, better: Json) -> Iterator[Json]:
    if played["claim"] == better["claim"]:
        return
    view, memory, claims = appraisal.view, appraisal.memory, (played["claim"], better["claim"])
    held, instead = (true_cards_held(view, claim) for claim in claims)
    if is_lie(played) and not is_lie(better) and held < instead:
        yield {"code": "rank_held", "part": "rank", "held": held, "instead": instead}
    theirs, instead = (_true(memory.least[_NEXT], claim) for claim in claims)
    if theirs > instead:
        yield {"code": "next_holds", "part": "rank", "theirs": theirs, "instead": instead}
    theirs, instead = (_true(memory.most[_NEXT], claim) for claim in claims)
    if theirs > instead:
        yield {"code": "next_lacks", "part": "rank", "theirs": theirs, "instead": instead}


def _of_cards(view: Json, played: Json, better: Json) -> Iterator[Json]:
    part = "rank" if played["cards"] == better["cards"] else "cards"
    left, instead = _ranks_left(view, played), _ranks_left(view, better)
    if left > instead == 1:
        yield {"code": "one_rank_left", "part": part, "left": left}
    if is_lie(played) and not is_lie(better):
        yield {"code": "needless_lie", "part": part, "stake": view["pile"] + len(played["cards"])}
    if left > instead:
        yield {"code": "ranks_left", "part": part, "left": left, "instead": instead}
    if _jokers(played) > _jokers(better):
        yield {"code": "joker_spent", "part": part}
    if played["claim"] == better["claim"] and (kept := _true_kept(view, better)) > _true_kept(view, played):
        yield {"code": "keep_true", "part": part, "kept": kept}


def _of_number(played: Json, better: Json) -> Iterator[Json]:
    count, instead = len(played["cards"]), len(better["cards"])
    if count < instead:
        yield {"code": "too_few", "part": "number", "count": count, "instead": instead}
    if count > instead and is_lie(played):
        yield {"code": "too_many", "part": "number", "count": count, "instead": instead}


def _odds(appraisal: Appraisal) -> Json:
    """Only what is certain is given as 0 or 100."""
    chance = appraisal.doubt().chance
    percent = round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)
    return {"percent": percent, "pile": appraisal.view["pile"]}


def _true(by_kind: Array, claim: int) -> int:
    return int(count_true(by_kind, claim - 1))


def _empties_hand(view: Json, move: Json) -> bool:
    return len(move.get("cards", ())) == len(view["hand"])


def _ranks_left(view: Json, move: Json) -> int:
    return len({RANK[card] for card in view["hand"] if card in RANK and card not in move["cards"]})


def _jokers(move: Json) -> int:
    return sum(card in JOKERS for card in move["cards"])


def _true_kept(view: Json, move: Json) -> int:
    return sum(is_true(card, move["claim"]) for card in view["hand"] if card not in move["cards"])
