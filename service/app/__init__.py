"""The app's side of the operations: what its workers call, in a browser that has no threads and no processes."""
