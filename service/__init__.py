"""The operations that a client may ask for, then `http/` and the web page. All rules and storage are in `replay`."""
