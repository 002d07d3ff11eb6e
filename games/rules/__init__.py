"""The rules of the games: pure, immutable Python with no Django, clock or global random source."""
