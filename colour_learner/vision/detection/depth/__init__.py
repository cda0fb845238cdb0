"""The depth detector: things that stand on a table. It needs no download."""
