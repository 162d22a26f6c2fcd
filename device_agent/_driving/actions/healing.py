"""Finding a target whose id or wording has drifted. Assertions never come here."""

from device_agent._driving.actions.candidates import Candidate
from device_agent._driving.actions.search import ScreenSearch
from device_agent._driving.actions.wording import extends, id_words, same_meaning

HEALED = "healed: "


def heal(search: ScreenSearch) -> Candidate | None:
    for what, way in (("wording", _by_id), ("id", _by_label), ("id", _by_respelt_id)):
        if match := search.only(way(search)):
            return _noted(search, match, what)
    match = search.only(_by_meaning(search))
    return match and _noted(search, match, "wording")


def _noted(search: ScreenSearch, match: Candidate, what: str) -> Candidate:
    search.context.note(f"{HEALED}the {what} of {search.target} changed; used {match}")
    return match


def _by_id(search: ScreenSearch) -> list[Candidate]:
    """One button often serves for Enable and Disable, so the id alone is not enough."""
    label, resource_id, hierarchy = search.target.label, search.target.resource_id, search.hierarchy
    if not (label and resource_id):
        return []
    views = [
        at
        for at in hierarchy.with_id(resource_id)
        if any(
            same_meaning(label, now) or extends(label, now)
            for now in hierarchy.labels_of_control(at)
        )
    ]
    return search.offered(views)


def _by_label(search: ScreenSearch) -> list[Candidate]:
    """Only where the id is gone: if it is still there, the same words elsewhere are another's."""
    label, resource_id = search.target.label, search.target.resource_id
    if not (label and resource_id and search.hierarchy.nodes) or search.hierarchy.with_id(
        resource_id
    ):
        return []
    return search.for_label(label).exact()


def _by_respelt_id(search: ScreenSearch) -> list[Candidate]:
    words, hierarchy = id_words(search.target.resource_id or ""), search.hierarchy
    if search.target.label or not words:
        return []
    views = [at for at, node in enumerate(hierarchy.nodes) if id_words(node.resource_id) == words]
    return search.offered([at for at in views if hierarchy.is_reachable(at)])


def _by_meaning(search: ScreenSearch) -> list[Candidate]:
    label, resource_id = search.target.label, search.target.resource_id
    if not label or (resource_id and search.hierarchy.with_id(resource_id)):
        return []
    wordings = dict.fromkeys(text.label for text in search.texts if same_meaning(label, text.label))
    found = (match for wording in wordings for match in search.for_label(wording).exact())
    return list({match.box: match for match in found}.values())
