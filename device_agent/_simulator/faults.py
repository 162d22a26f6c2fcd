"""The ways in which a simulated device can be slow or broken. All can change while it runs."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(slots=True)
class Costs:
    """The least time that each piece of work takes."""

    grab_s: float = 0.0
    png_s: float = 0.0
    gzip_s: float = 0.0
    encode_s: float = 0.0
    """From a change on the screen until `screenrecord` writes its frame."""
    dump_s: float = 0.0
    input_s: float = 0.0
    link_bytes_per_s: float | None = None
    boot_s: float = 0.6
    """Unreachable for the first half of it, then reachable but not yet booted."""
    unlock_s: float = 0.0
    """From the end of a boot, or from a switch of user, until that user is unlocked."""
    animation_s: float = 0.25


@dataclass(slots=True)
class Faults:
    """A count is how many times in a row the fault strikes."""

    unauthorized: bool = False
    offline: bool = False
    """Answers no packet: listed as offline if set before connecting, a dead peer if set after."""
    hangs_on: str | None = None
    """A regular expression. Commands that match are accepted and never end."""
    missing_programs: set[str] = field(default_factory=set)
    read_only: bool = False

    banner: str = ""
    """Printed before each picture."""
    pixel_format: int = 1
    """1 RGBA, 2 RGBX, 3 RGB, 4 RGB 565, 5 BGRA. Any other is announced, and cannot be read."""
    truncated_captures: int = 0
    secure_window: Literal["black", "empty"] | None = None
    stale_when_asleep: bool = False
    ignores_display_id: bool = False
    unrotated_captures: bool = False

    largest_video: int = 2560 * 1600
    """In pixels. The encoder refuses more, and with 0 everything, as when it is in use."""
    video_clock_rate: float = 1.0
    """How much sooner `screenrecord` reaches its time limit."""
    frozen_video: bool = False
    """`screenrecord` stays alive and sends nothing."""
    stalled_video_frames: int = 0
    """The link pauses in the middle of the frame."""
    garbled_video_frames: int = 0

    never_idle: bool = False
    null_roots: int = 0
    silent_dumps: int = 0
    killed_after_dump: bool = False
    automation_taken: bool = False
    automation_crashes: bool = False
    automation_hangs: bool = False
    automation_disconnects: int = 0

    clipboard_denied: bool = False
    bar_has_focus: bool = False
    """Each window has a focus of its own, and the navigation bar's is on Home."""
    logs_commands: bool = False
    invisible_views: int = 0
    """uiautomator2 logs a line for each of them at every dump."""
    injection_denied: bool = False
    ignored_inputs: int = 0
    """Delivered and logged, but without effect."""
    ignored_commands: int = 0
    """Commands to the car service or the activity manager that are accepted and change nothing."""
    managed_user: bool = False
    """`pm list packages` fails without `--user`."""
    production_build: bool = False

    def strikes(self, name: str) -> bool:
        """Uses up one of a counted fault."""
        left: int = getattr(self, name)
        setattr(self, name, max(0, left - 1))
        return left > 0
