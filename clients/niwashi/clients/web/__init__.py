"""The web page: static files that a server hands out as they are, and that use only the public API."""

from pathlib import Path

PAGE_FOLDER = Path(__file__).with_name("page")
