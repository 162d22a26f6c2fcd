"""What the pages that are served on loopback share: their server, guards and helpers."""
