"""Spreadsheets: from bytes to cells, and from cells to plays."""
