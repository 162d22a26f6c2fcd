"""Controls, their states, overlays and named icons, seen in the pixels."""
