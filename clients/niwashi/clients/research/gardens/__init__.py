"""The Gardens as numbers."""
