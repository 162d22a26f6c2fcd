"""A simulated Android device that the real adb connects to."""
