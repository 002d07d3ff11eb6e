"""Going back over a finished match, reviewing it, and checking its deal."""
