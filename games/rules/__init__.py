"""The rules of the games: pure, immutable Python with no Django, clock or global random source.

`catalog` lists the games, `game` is what each one implements, and `visibility` says who may see a card.
"""
