"""The vocabulary, and the learners that ground its words."""
