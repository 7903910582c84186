"""The handlers that run the operations on the event loop, the reader thread or the search queue."""
