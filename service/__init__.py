"""The service: the operations that a client may ask for, HTTP over them, and the web page.

All rules and storage are in `replay`.
"""
