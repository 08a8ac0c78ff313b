"""A question as a shared graph of integer nodes, and its compression to a table of counts."""
