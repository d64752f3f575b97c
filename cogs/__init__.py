"""Discord in and out: a thin cog for each family of commands."""
