"""Where matches are kept: one repository and one set of statements, over SQLite or PostgreSQL."""
