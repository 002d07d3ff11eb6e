"""Sends each open page its feeds (`common/feeds.py`), on its one socket."""
