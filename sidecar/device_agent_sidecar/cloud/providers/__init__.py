"""One module for each provider. Each imports its SDK, so it is itself imported on first use."""
