"""The 2009 paper's discrimination and guessing games."""
