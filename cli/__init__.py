"""Commands, and drawing in a terminal. Every rule and all storage is behind `replay`."""
