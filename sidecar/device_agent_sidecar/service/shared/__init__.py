"""What replicas share through Redis. Without Redis, each goes on with its own."""
