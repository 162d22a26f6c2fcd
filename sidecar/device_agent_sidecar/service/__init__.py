"""The gRPC service around the pre-check and the cloud tier."""
