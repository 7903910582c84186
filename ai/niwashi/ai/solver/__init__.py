"""Exact play, once nothing random or secret is left: alpha-beta for two seats, and max^n for any other number."""
