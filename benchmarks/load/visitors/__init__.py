"""People with browsers. tests/benchmarks/test_visitors.py holds their traffic to a real Chromium's.

Each is on a network of its own, with a login cookie and an empty cache. It loads pages and their files, holds
their sockets and obeys `Retry-After`.
"""
