"""Who meets whom in the formats that have no bracket: Swiss, lives and round robin."""
