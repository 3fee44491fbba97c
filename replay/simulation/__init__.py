"""What-if with numbers: bots play games out, and their results are summed up with intervals."""
