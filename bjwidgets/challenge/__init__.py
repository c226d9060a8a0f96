"""A challenge, its result codes and its scoring."""
