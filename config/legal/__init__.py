"""The privacy page and the terms. They tell of every part of the site, so they stand above them all."""
