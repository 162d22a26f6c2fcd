"""Getting verdicts: from a source, through the sidecar, to results."""
