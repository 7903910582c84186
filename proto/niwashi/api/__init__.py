"""What both ends of a call share: its errors, and values to and from messages."""
