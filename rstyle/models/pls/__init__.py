"""Partial least squares and principal component regression."""
