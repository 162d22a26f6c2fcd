"""HTML and JUnit reports of a run."""
