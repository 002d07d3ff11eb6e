"""A hundred and eight members of a club. They are measured against once, and never used for tuning."""

from benchmarks.mentiroso.styles import habits as h
from benchmarks.mentiroso.styles.turn import Style, longest
from games.bots.levels import Bot

HELD_OUT: dict[str, Bot] = {
    # Beginners.
    "would sooner call than lie": Style(longest, h.all_true, h.when_stuck(0.9), looks=False),
    "too polite to call": Style(h.lowest, h.honestly, h.on_a_whim(0.1), looks=False),
    "calls for the fun of it": Style(h.any_held, h.any_cards, h.on_a_whim(0.55), looks=False),
    "one card at a time": Style(h.lowest, h.singly, h.when_stuck(0.45), looks=False),
    "kings first, doubts threes": Style(h.highest, h.all_true, h.by_count(0.1, 0.25, 0.85), looks=False),
    "enjoys lying too much": Style(h.any_live, h.fibs(0.6, 3), h.on_a_whim(0.3), looks=False),
    "copies the last player": Style(h.last_claim, h.copies, h.past_pile(7), looks=False),
    "calls to get even": Style(longest, h.any_cards, h.gets_even, looks=False),
    "stops calling when wrong": Style(h.any_held, h.honestly, h.once_burnt),
    "lies in threes when stuck": Style(longest, h.forced(3), h.past_pile(6), looks=False),
    "afraid of a big pile": Style(h.shortest, h.all_true, h.while_cheap),
    "thinks a lie is due": Style(h.highest, h.fibs(0.2, 2), h.due_a_lie, looks=False),
    "always lays three": Style(longest, h.fills_up(3), h.when_stuck(0.5), looks=False),
    "always lays a pair": Style(h.a_pair, h.fills_up(2), h.on_a_whim(0.25), looks=False),
    "goes one better": Style(h.lowest, h.raises, h.by_count(0.15, 0.3, 0.55), looks=False),
    "spends jokers at once": Style(h.highest, h.jokers_first, h.when_stuck(0.6), looks=False),
    "swears by sevens": Style(h.favourite(7), h.any_cards, h.by_own_cards(0.25, 0.25, 0.5, 0.8)),
    "aces first, soon bored": Style(h.favourite(1), h.all_true, h.loses_patience(0.17), looks=False),
    "lies with a matching set": Style(h.highest, h.sheds_a_group, h.on_a_whim(0.2), looks=False),
    "picks on whoever is winning": Style(
        h.any_held, h.forced(2), h.doubts(h.last_is_winning, 0.6, h.on_a_whim(0.12)), looks=False
    ),
    "panics after picking up": Style(
        h.last_claim, h.switches(h.just_picked_up, h.fills_up(3), h.honestly), h.when_stuck(0.4), looks=False
    ),
    "starts bold and turns timid": Style(
        h.any_live,
        h.switches(h.early, h.fibs(0.6, 3), h.singly),
        h.doubts(h.early, 0.55, h.while_cheap),
        looks=False,
    ),
    "spends a while just watching": Style(
        h.lowest,
        h.switches(h.early, h.singly, h.fibs(0.35, 2)),
        h.doubts(h.early, 0.05, h.on_a_whim(0.4)),
        looks=False,
    ),
    "rushes the finish": Style(
        longest, h.switches(h.nearly_out, h.fills_up(3), h.all_true), h.by_count(0.2, 0.2, 0.5), looks=False
    ),
    "freezes when nearly out": Style(
        h.any_held, h.any_cards, h.doubts(h.nearly_out, 0.05, h.when_stuck(0.7))
    ),
    "thinks every lead is a bluff": Style(
        h.highest, h.fibs(0.3, 1), h.doubts(h.answering_the_lead, 0.55, h.on_a_whim(0.15)), looks=False
    ),
    "never forgives a lie": Style(
        h.lowest,
        h.all_true,
        h.doubts(lambda turn: False in turn.shown(turn.last["seat"]), 0.6, h.when_stuck(0.2)),
    ),
    "suspects the lone card": Style(longest, h.jokers_first, h.by_count(0.5, 0.25, 0.15), looks=False),
    "only notices a short hand": Style(h.any_held, h.fibs(0.4, 3), h.near_the_end, looks=False),
    "has nothing left to lose": Style(
        h.shortest,
        h.switches(h.behind, h.fibs(0.7, 3), h.honestly),
        h.doubts(h.behind, 0.65, h.on_a_whim(0.15)),
        looks=False,
    ),
    "bluffs only as leader": Style(h.any_live, h.lies_if(h.leading, 2), h.when_stuck(0.75)),
    "hides one under the others": Style(h.lowest, h.pads, h.loses_patience(0.1), looks=False),
    "hoards the jokers": Style(h.favourite(12), h.keeps_jokers, h.on_a_whim(0.35)),
    "lies in ones, calls in streaks": Style(
        h.last_claim,
        h.fibs(0.5, 1),
        h.doubts(
            lambda turn: any(not shown["truthful"] for shown in turn.reveals[-1:]), 0.6, h.on_a_whim(0.2)
        ),
        looks=False,
    ),
    "tidies the hand first": Style(h.shortest, h.any_cards, h.past_pile(9)),
    "keeps in step, calls when stuck": Style(h.any_held, h.copies, h.when_stuck(0.8), looks=False),
    # Weekly players.
    "slips one in with the true": Style(longest, h.pads, h.when_stuck(0.55)),
    "remembers the last lie": Style(h.a_pair, h.fibs(0.25, 2), h.once_a_liar),
    "doubts a second helping": Style(longest, h.singly, h.second_helpings),
    "adds up the claims loosely": Style(h.new_claim, h.forced(2), h.too_many(1)),
    "wakes up near the end": Style(h.shortest, h.fibs(0.3, 1), h.near_the_end),
    "lies on a small pile": Style(h.any_held, h.lies_if(lambda turn: turn.pile < 3, 2), h.past_pile(5)),
    "lies when behind": Style(longest, h.lies_if(h.behind, 3), h.by_count(0.2, 0.4, 0.7)),
    "collects quartets": Style(h.shortest, h.keeps_jokers, h.for_a_quartet),
    "leads what it lacks": Style(h.sometimes_unheld, h.forced(2), h.when_stuck(0.65)),
    "lies again when caught": Style(
        h.last_claim, h.lies_if(lambda turn: turn.caught(turn.seat), 2), h.once_burnt
    ),
    "sheds odd cards early": Style(h.a_pair, h.clears_singles, h.while_cheap),
    "believes a big hand": Style(longest, h.fibs(0.15, 3), h.by_hand_size),
    "doubts a raise": Style(longest, h.fibs(0.2, 2), h.doubts(h.raised, 0.7, h.when_stuck(0.35))),
    "judges by its own cards": Style(h.second_longest, h.forced(2), h.by_own_cards(0.3, 0.2, 0.55, 0.9)),
    "gives a round one lap": Style(
        h.a_pair, h.pads, h.doubts(lambda turn: len(turn.plays) > len(turn.sizes), 0.7, h.on_a_whim(0.1))
    ),
    "opens with a big bluff": Style(
        h.sometimes_unheld, h.switches(h.leading, h.fills_up(3), h.honestly), h.past_pile(6)
    ),
    "goes straight once the pile grows": Style(
        h.short_then_long, h.switches(h.big_pile, h.all_true, h.fibs(0.5, 2)), h.when_stuck(0.7)
    ),
    "lies when a call would be dear": Style(longest, h.lies_if(h.big_pile, 2), h.while_cheap),
    "lies after a failed challenge": Style(h.any_held, h.lies_if(h.next_was_wrong, 3), h.once_a_liar),
    "keeps the winner in check": Style(
        h.new_claim, h.clears_singles, h.doubts(h.last_is_winning, 0.5, h.too_many(2))
    ),
    "always lets the lead pass": Style(
        longest, h.sheds_a_group, h.doubts(h.answering_the_lead, 0.03, h.when_stuck(0.75))
    ),
    "unloads early, honest late": Style(
        h.short_then_long, h.switches(h.early, h.fibs(0.65, 3), h.honestly), h.near_the_end
    ),
    "builds a name, then spends it": Style(
        h.highest, h.switches(h.early, h.honestly, h.fibs(0.45, 2)), h.by_count(0.15, 0.35, 0.6)
    ),
    "lies low after being caught": Style(
        h.second_longest, h.switches(lambda turn: turn.caught(turn.seat), h.singly, h.pads), h.due_a_lie
    ),
    "blends in with the table": Style(h.a_pair, h.copies, h.too_many(1)),
    "pairs look most honest": Style(h.not_the_neighbours, h.fills_up(2), h.by_count(0.35, 0.15, 0.7)),
    "protects a lead": Style(
        longest, h.switches(h.behind, h.pads, h.all_true), h.doubts(h.behind, 0.45, h.when_stuck(0.25))
    ),
    "truth first, then a lie": Style(
        longest, h.lies_if(lambda turn: h.laid(turn, turn.seat) > 0, 2), h.loses_patience(0.13)
    ),
    "believes whoever was just caught": Style(
        h.new_claim,
        h.fibs(0.3, 3),
        h.doubts(lambda turn: turn.caught(turn.last["seat"]), 0.1, h.when_stuck(0.6)),
    ),
    "returns the pile it took": Style(
        h.last_claim, h.switches(h.just_picked_up, h.all_true, h.fibs(0.3, 2)), h.for_a_quartet
    ),
    "saves jokers for the end": Style(
        h.short_then_long, h.switches(h.nearly_out, h.jokers_first, h.keeps_jokers), h.by_hand_size
    ),
    "raises on a small pile": Style(
        h.second_longest, h.switches(h.big_pile, h.honestly, h.raises), h.second_helpings
    ),
    "drips out a long rank": Style(
        longest,
        h.switches(lambda turn: bool(turn.true), h.singly, h.forced(2)),
        h.by_own_cards(0.6, 0.25, 0.1, 0.1),
    ),
    "passes off an odd card as leader": Style(
        h.shortest,
        h.switches(h.leading, h.fills_up(2), h.forced(1)),
        h.doubts(h.big_pile, 0.2, h.when_stuck(0.6)),
    ),
    "lies to a shorter hand": Style(h.a_pair, h.lies_if(h.next_is_ahead, 2), h.gets_even),
    "cools off after picking up": Style(
        h.any_held,
        h.switches(h.just_picked_up, h.honestly, h.clears_singles),
        h.doubts(h.just_picked_up, 0.1, h.too_many(0)),
    ),
    # Regulars.
    "lies first, then tells the truth": Style(longest, h.lies_first, h.too_many(0)),
    "keeps a true card in reserve": Style(longest, h.keeps_one, h.stakes),
    "knows each player's record": Style(h.second_longest, h.fibs(0.3, 2), h.by_record),
    "plays the odds": Style(longest, h.clears_singles, h.by_the_odds),
    "follows where the piles went": Style(h.new_claim, h.keeps_jokers, h.remembers_piles),
    "cashes in a good name": Style(h.a_pair, h.lies_if(h.trusted, 2), h.by_the_odds),
    "lies to a shy neighbour": Style(longest, h.lies_if(h.next_is_shy, 2), h.by_record),
    "plans the last play": Style(h.second_longest, h.sets_up_finish, h.stakes),
    "lies to whoever fears the pile": Style(h.new_claim, h.lies_if(h.next_is_ahead, 1), h.second_helpings),
    "honest and exact": Style(h.shortest, h.sets_up_finish, h.too_many(-1)),
    "hard to read": Style(h.sometimes_unheld, h.fibs(0.35, 2), h.remembers_piles),
    "draws out a long round": Style(
        longest, h.keeps_one, lambda turn: not turn.true and (h.left(turn) <= 3 or h.by_the_odds(turn))
    ),
    "leads what the neighbour lacks": Style(h.not_the_neighbours, h.singly, h.stakes),
    "counts the round and the record": Style(
        longest, h.pads, lambda turn: h.too_many(1)(turn) or (not turn.true and h.by_record(turn))
    ),
    "clears the odd cards, then closes": Style(
        h.short_then_long, h.switches(h.nearly_out, h.sets_up_finish, h.clears_singles), h.by_the_odds
    ),
    "tests the table early": Style(
        h.new_claim, h.switches(h.early, h.fibs(0.5, 1), h.keeps_one), h.doubts(h.early, 0.5, h.by_record)
    ),
    "presses a beaten challenger": Style(
        h.not_the_neighbours, h.lies_if(h.next_was_wrong, 2), h.remembers_piles
    ),
    "bluffs cheap and traps dear": Style(longest, h.switches(h.big_pile, h.honestly, h.lies_first), h.stakes),
    "marks the front runner": Style(
        h.second_longest, h.keeps_jokers, h.doubts(h.last_is_winning, 0.55, h.by_the_odds)
    ),
    "reads the size of each play": Style(
        h.a_pair, h.switches(h.leading, h.honestly, h.copies), h.doubts(h.raised, 0.75, h.too_many(0))
    ),
    "changes gear with the score": Style(
        h.short_then_long, h.switches(h.behind, h.fibs(0.5, 3), h.keeps_one), h.by_record
    ),
    "baits with a true three": Style(
        longest, h.switches(lambda turn: len(turn.true) >= 3, h.all_true, h.fibs(0.4, 1)), h.by_hand_size
    ),
    "pads only with a clean name": Style(
        h.not_the_neighbours, h.switches(h.trusted, h.pads, h.honestly), h.too_many(0)
    ),
    "never risks a winning hand": Style(
        h.short_then_long,
        h.sets_up_finish,
        h.doubts(lambda turn: h.nearly_out(turn) and bool(turn.true), 0.03, h.by_the_odds),
    ),
    "lies while holding the proof": Style(
        longest, h.lies_if(lambda turn: len(turn.true) >= 2 and not h.big_pile(turn), 1), h.second_helpings
    ),
    "lies where the rank is plentiful": Style(
        h.shortest, h.lies_if(lambda turn: turn.elsewhere > turn.pile + 1, 2), h.remembers_piles
    ),
    "feeds piles to a short hand": Style(
        h.not_the_neighbours, h.switches(h.next_is_ahead, h.all_true, h.clears_singles), h.near_the_end
    ),
    "fishes for quartets when behind": Style(
        h.second_longest,
        h.keeps_one,
        lambda turn: h.for_a_quartet(turn) if h.behind(turn) else h.stakes(turn),
    ),
    "wants two reasons to call": Style(
        h.new_claim,
        h.switches(h.next_is_shy, h.pads, h.forced(1)),
        lambda turn: h.left(turn) <= 1 or (h.by_the_odds(turn) and h.by_record(turn)),
    ),
    "calls cheaply to keep them honest": Style(
        h.a_pair,
        h.switches(h.nearly_out, h.sets_up_finish, h.fibs(0.2, 1)),
        h.doubts(lambda turn: turn.pile <= 2, 0.4, h.remembers_piles),
    ),
    "trusts the lead and counts the rest": Style(
        h.sometimes_unheld, h.keeps_jokers, h.doubts(h.answering_the_lead, 0.08, h.too_many(-1))
    ),
    "plays the double bluff": Style(
        h.last_claim, h.switches(h.trusted, h.singly, h.lies_first), h.by_the_odds
    ),
    "tells only forced lies, and counts": Style(
        longest, h.forced(1), h.doubts(lambda turn: h.left(turn) <= 2, 0.9, h.too_many(0))
    ),
    "sheds fast against a soft table": Style(
        h.not_the_neighbours, h.switches(h.next_is_shy, h.fills_up(3), h.honestly), h.stakes
    ),
    "varies the size, never the story": Style(
        h.second_longest,
        lambda turn: (turn.true or turn.junk)[: turn.rng.randint(1, 3)],
        h.doubts(h.raised, 0.5, h.by_record),
    ),
    "tightens up as others near the end": Style(
        h.short_then_long,
        h.switches(lambda turn: min(turn.sizes) <= 4, h.all_true, h.lies_first),
        lambda turn: h.near_the_end(turn) if h.left(turn) <= 3 else h.remembers_piles(turn),
    ),
}
