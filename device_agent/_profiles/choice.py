"""Picking the profile for a source."""

from collections.abc import Mapping
from dataclasses import dataclass

from device_agent._core.errors import UsageError
from device_agent._core.settings import Settings
from device_agent._core.source import SourceTraits
from device_agent._profiles.library import BASE, SHIPPED, Library
from device_agent._profiles.schema import DisplayMatch, Profile, ProfileMatch, fits

# A sensor's noise would otherwise count as movement, whichever profile describes the screen.
_CAMERA_SETTLE = {"pixel_threshold": 28, "min_changed_pixels": 12}


@dataclass(frozen=True, kw_only=True)
class _Subject:
    properties: Mapping[str, str]
    size: tuple[int, int] | None
    source: str
    display: str
    camera: str | None


def choose_profile(
    name_or_file: str | None,
    *,
    settings: Settings,
    properties: Mapping[str, str],
    size: tuple[int, int] | None,
    traits: SourceTraits,
    source_name: str | None = None,
) -> Profile:
    """The named profile, or else the best match, for the display that `settings` names.

    `size` is None before the first frame, when only display names are wanted. `source_name`,
    which holds no password, is what `match.camera` is compared with.
    """
    library = Library.of(settings)
    display = (settings.display or "").casefold()
    camera = source_name if traits.photographed else None
    subject = _Subject(
        properties=properties, size=size, source=traits.label, display=display, camera=camera
    )
    profile = library.load(name_or_file) if name_or_file else _best_match(library, subject)
    named = _named_display(profile, display)
    if named and named.profile:
        profile = _for_display(profile, library.load(named.profile, beside=profile.path))
    return _for_camera(profile) if traits.photographed else profile


def _best_match(library: Library, subject: _Subject) -> Profile:
    ranked = [(_rank(p, p.match), p) for p in library.all() if _matches(p, subject) and p.match]
    if not ranked:
        return library.load(BASE)
    top = max(rank for rank, _ in ranked)
    best = [profile for rank, profile in ranked if rank == top]
    if len(best) > 1 and _is_users(best[0]):
        raise UsageError(
            f"{best[0].path} and {best[1].path} match equally well; "
            "name one with --profile, or give one a higher match.priority"
        )
    return best[0]


def _is_users(profile: Profile) -> bool:
    return profile.path is None or profile.path.parent != SHIPPED


def _rank(profile: Profile, match: ProfileMatch) -> tuple[bool, int, int]:
    conditions = len(match.model_fields_set - {"priority", "properties"}) + len(match.properties)
    return _is_users(profile), match.priority, conditions


def _matches(profile: Profile, subject: _Subject) -> bool:
    match = profile.match
    if match is None or match.source not in (None, subject.source):
        return False
    if not fits(subject.display, match.display or "*"):
        return False
    if match.camera and not (subject.camera and fits(subject.camera, match.camera)):
        return False
    for key, pattern in match.properties.items():
        if key not in subject.properties or not fits(subject.properties[key], pattern):
            return False
    if match.properties and _is_users(profile):
        # The device is known, and a size in its profile is that of its main display.
        other_display = not match.display and _named_display(profile, subject.display)
        if subject.size is None or other_display:
            return True
    return _size_matches(match, subject.size)


def _size_matches(match: ProfileMatch, size: tuple[int, int] | None) -> bool:
    if size is None:
        return not (match.size or match.aspect or match.min_short_side or match.max_short_side)
    short = min(size)
    return (
        # A device that is turned keeps its profile.
        (match.size is None or sorted(match.size) == sorted(size))
        and (match.aspect is None or match.aspect[0] <= size[0] / size[1] <= match.aspect[1])
        and (match.min_short_side or 0) <= short <= (match.max_short_side or short)
    )


def _named_display(profile: Profile, display: str) -> DisplayMatch | None:
    for name, found_by in profile.displays.items():
        if display in (name.casefold(), str(found_by.id)):
            return found_by
    return None


def _for_display(device: Profile, display: Profile) -> Profile:
    """What is true of the whole device outlasts the change of profile."""
    no_hierarchy = device.no_hierarchy or display.no_hierarchy
    return display.model_copy(update={"displays": device.displays, "no_hierarchy": no_hierarchy})


def _for_camera(profile: Profile) -> Profile:
    unset = {k: v for k, v in _CAMERA_SETTLE.items() if k not in profile.settle.model_fields_set}
    return profile.model_copy(update={"settle": profile.settle.model_copy(update=unset)})
