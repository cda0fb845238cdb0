"""What the concept learner is built from: storing lessons, word meanings, search and import."""
