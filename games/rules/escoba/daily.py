"""The terms of the daily deal: one hand for two, in which every other option has its default."""

OPTIONS = {"seats": 2, "target": 1}
