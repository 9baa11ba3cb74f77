"""Running a site: the embedded mode, checks, monitoring, logs, backups and the demo."""
