"""The benchmarks of the timeline. `python -m benchmarks.timing` runs them all."""
