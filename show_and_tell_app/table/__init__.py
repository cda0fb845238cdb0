"""The built-in table: seeded renders of shaded objects."""
