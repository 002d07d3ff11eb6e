"""People with browsers. tests/benchmarks/test_visitors.py holds their traffic to a real Chromium's."""
