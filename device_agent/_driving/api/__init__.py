"""`connect` and `Device`, and the session that flows, pytest and the commands share."""
