"""The service over HTTP. Nothing outside this folder knows of requests, statuses or headers."""
