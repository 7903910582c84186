"""AdvisorService: its operations, which are plain Python, and the handlers that queue them."""
