"""The contrast detector: things that stand out from a plain table. It needs no download."""
