"""Compiled code with no Python names: see the .pxd."""
