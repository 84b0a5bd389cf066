"""Rows that stay in the partitions of a Dask DataFrame. Imported only when one is passed."""
