"""View hierarchies as XML."""
