"""The sidecar, which judges claims. Its gRPC service is public; this package is internal."""
