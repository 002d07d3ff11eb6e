"""What a chat shows under a link to the site: a few words, and a picture."""
