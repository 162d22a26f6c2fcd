"""Asks the sidecar how it reads claims, and refuses a `claims.toml` that it cannot read whole."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from device_agent._checking.client import SidecarClient
from device_agent._checking.references import reference_names
from device_agent._checking.sentences.claims_file import ClaimsFile
from device_agent._checking.sentences.entry import Entry
from device_agent._checking.sentences.slots import filled, slots_in
from device_agent._core.errors import SidecarError, UsageError
from device_agent._core.settings import Settings
from device_agent._profiles.library import Library
from device_agent_protos.clock import Deadline
from device_agent_protos.limits import MAX_CLAIMS_PER_REQUEST
from device_agent_protos.v1.judge_pb2 import LintRequest, LintResponse

# A slot may stand for a number, a label or a state. One reading that parses is enough.
_SAMPLES = ("21", "Radio", "on")
_vetted: set[str] = set()


def vet(file: ClaimsFile, settings: Settings, sidecar: SidecarClient, deadline: Deadline) -> None:
    """Raise UsageError for the first entry whose meaning does not parse, approved or not."""
    if not file.entries or file.text in _vetted:
        return
    unread, regions = dict(enumerate(file.entries)), every_region(settings)
    why: dict[int, str] = {}
    for sample in _SAMPLES:
        texts = [with_sample(entry, sample) for entry in unread.values()]
        advice = dict(zip(unread, advise(texts, regions, settings, sidecar, deadline), strict=True))
        why = {index: said.reading for index, said in advice.items()} | why
        unread = {index: entry for index, entry in unread.items() if not advice[index].kind}
    if unread:
        place, reason = file.place_of(min(unread), "means"), why[min(unread)]
        raise UsageError(f"{place}: means: the pre-check cannot read it: {reason}")
    _vetted.add(file.text)


def vet_before_a_run(settings: Settings) -> None:
    """Vet the file before a device is touched. The first claim will report a broken sidecar."""
    if (file := ClaimsFile.of(settings)).entries:
        with suppress(SidecarError), SidecarClient(settings) as sidecar:
            vet(file, settings, sidecar, Deadline.after(settings.timeout))


def advise(
    claims: Sequence[str],
    regions: Sequence[str],
    settings: Settings,
    sidecar: SidecarClient,
    deadline: Deadline | None = None,
) -> Iterator[LintResponse.Advice]:
    """Yield what the pre-check makes of each claim."""
    for start in range(0, len(claims), MAX_CLAIMS_PER_REQUEST):
        request = LintRequest(
            claims=claims[start : start + MAX_CLAIMS_PER_REQUEST],
            reference_names=reference_names(settings),
            region_names=regions,
        )
        yield from sidecar.lint(request, deadline or Deadline.after(settings.timeout)).advice


def every_region(settings: Settings) -> list[str]:
    """Return the regions of all profiles, since one file serves every display and device."""
    library = Library.of(settings)
    profiles = [*library.all(), *([library.load(settings.profile)] if settings.profile else [])]
    return sorted({name for profile in profiles for name in profile.regions})


def with_sample(entry: Entry, sample: str = _SAMPLES[0]) -> str:
    """Return an entry's meaning with something in its slots."""
    return filled(entry.means, dict.fromkeys(slots_in(entry.means), sample))
