"""Local processes and Dask clusters, for the arena and for training."""
