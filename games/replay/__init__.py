"""Going back over a finished match, and checking its deal."""
