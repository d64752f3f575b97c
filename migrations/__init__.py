"""Alembic revisions. They never import the live schema, so that each stays as it was released."""
