"""The service under load, on loopback: `python -m bench.load`."""
