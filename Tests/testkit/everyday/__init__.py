"""Presses in unmodified apps, on text that we did not write, at places that are found on a screenshot."""
