"""Sends each open page its feeds (`common/feeds.py`), on its one socket.

The socket's address and its pings also say which page is in sight.
"""
