"""Version 1 of the gRPC contract, with its generated stubs."""
