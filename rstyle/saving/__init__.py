"""Fits as plain data, so that a pickle outlives changes to our classes and to pandas."""
