"""The bundle, the one packet that `sves-array` adds to `sves`. docs/sves-array.md draws it.

A bundle is a header and jobs of one length, each a whole `sves` request. Its response is the jobs'
records in order, a check word that starts from the header's tag, and the trailer.
"""

ENGINES = 3

MAGIC = int.from_bytes(b"SA", "big")

# Bit positions in the header.
HEADER_BITS = {"JOB_WORDS": 0, "TAG": 16, "MAGIC": 48}
