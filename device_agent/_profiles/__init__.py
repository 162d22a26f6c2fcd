"""Hardware profiles: what is particular to one kind of display, camera or bench."""

from device_agent._profiles.choice import choose_profile
from device_agent._profiles.schema import DisplayMatch, Profile, Settle

__all__ = ["DisplayMatch", "Profile", "Settle", "choose_profile"]
