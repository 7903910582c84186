"""RefereeService: its operations, which are plain Python, and the handlers that run them."""
