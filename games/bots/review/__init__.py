"""Judges the decisions of a finished match, each by what its seat could know then."""
