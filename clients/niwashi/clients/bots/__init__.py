"""Users' bots as players of the arena: Python functions, programs and servers."""
