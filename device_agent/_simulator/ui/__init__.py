"""What the simulated displays show."""
