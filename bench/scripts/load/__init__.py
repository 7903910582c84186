"""The service under load, on loopback: `python -m bench.scripts.load`."""
