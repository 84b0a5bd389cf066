"""The names of each R package, as in `from rstyle.packages.pls import plsr`."""
