"""The numbers that a result file records about what made it."""

VERSION = "0.1.1"

# Raise when the columns or metadata of a result change; keep a sample of each version in the tests.
FORMAT_VERSION = 1

# Raise when a job and seed would give other simulated deals.
# Raise VERSION with it, since workers compare only that.
STREAM_VERSION = 2
