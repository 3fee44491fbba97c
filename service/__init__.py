"""The HTTP API and the web page. Every rule and all storage is behind `replay`."""
