"""One reading of each tournament, which all its pages share."""
