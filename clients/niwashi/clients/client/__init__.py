"""The Python client. Each call is written once, without I/O, and a client decides how to carry it."""
