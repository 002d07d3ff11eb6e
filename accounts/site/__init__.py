"""The club that hosts this site: its name and logo, who gets in, and its legal pages."""
