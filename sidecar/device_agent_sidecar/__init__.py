"""The sidecar, which judges claims. Its gRPC service is public; this package is internal."""

import os

# onnxruntime reports to its maker unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
