"""Ways to use Niwashi: the Python client, the command line, the web page and adapters for research libraries."""
