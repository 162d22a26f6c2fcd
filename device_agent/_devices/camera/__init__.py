"""A camera, a stream or a video file as a source of frames."""
