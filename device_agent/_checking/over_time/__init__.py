"""What became of a claim from frame to frame: for `within`, `never` and waits that saw motion."""
