"""From a spreadsheet's bytes to grids of cells, within the limits."""
