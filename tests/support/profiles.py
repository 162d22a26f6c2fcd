"""Profiles and views for tests."""

from pathlib import Path

from device_agent._core.source import FRAMEBUFFER, Frame
from device_agent._frames.normalise import Normaliser
from device_agent._profiles import Profile


def write_profile(name, text, folder="hw_profiles"):
    path = Path(folder, f"{name}.toml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def view_of(pixels, traits=FRAMEBUFFER, **tables):
    """What the judge would see under a profile with these tables."""
    return Normaliser(Profile.model_validate(tables), traits).view(Frame(pixels, 0.0))
