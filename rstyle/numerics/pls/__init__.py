"""PLS and principal component regression on arrays: the algorithms and their cross-validation."""
