"""The course of any game: its opening, its events so far, and why an event is refused."""
