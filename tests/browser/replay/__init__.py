"""The replay, the review and the deal check."""
