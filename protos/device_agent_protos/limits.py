"""Sizes beyond which input is refused. Each is far above real use."""

MAX_PICTURE_PIXELS = 64_000_000
MAX_CLAIM_CHARS = 2_000
MAX_CLAIMS_PER_REQUEST = 200
MAX_HIERARCHY_BYTES = 16 * 2**20
MAX_HIERARCHY_DEPTH = 200
MAX_HIERARCHY_NODES = 50_000
# Holds the largest picture, raw.
MAX_MESSAGE_BYTES = 256 * 2**20
