"""The work behind `learn`: a model proposes entries for `claims.toml`, and code checks them."""
