"""Where online tables meet their matches."""
