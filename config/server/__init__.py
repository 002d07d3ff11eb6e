"""Running a site: the web server, workers, monitoring, backups and sample data, and their commands."""
