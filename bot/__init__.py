"""The application: its command line, its Discord client, its use-cases and its storage."""
