"""What was taught, in SQLite."""
