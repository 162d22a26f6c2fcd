"""What is kept of every result: the history, the evidence and the runs that reports show."""
