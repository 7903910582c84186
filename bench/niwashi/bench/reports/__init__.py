"""A run's results as JSON, as CSV and as one HTML page."""

from niwashi.bench.reports.data import to_csv, to_json
from niwashi.bench.reports.page import to_html

__all__ = ["to_csv", "to_html", "to_json"]
