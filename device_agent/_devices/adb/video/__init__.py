"""A display's video stream, from `screenrecord`. It says when things change."""
