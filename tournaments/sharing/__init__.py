"""Spreading the word: the poster, the previews of links, and messages for a group chat."""
