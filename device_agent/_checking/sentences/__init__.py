"""A team's own sentences, and what `claims.toml` says that they mean."""
