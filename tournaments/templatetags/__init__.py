"""Parts that the tournaments' pages share."""
