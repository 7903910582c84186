"""What every service shares: the two transports, keys, limits, the search queue, logs and metrics."""
