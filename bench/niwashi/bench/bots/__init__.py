"""Users' programs and Python functions as players of the arena."""
