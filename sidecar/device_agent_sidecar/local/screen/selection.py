"""Says which one of a row's, tab's or option's siblings is selected."""

from device_agent_sidecar.evidence.calibration import odds_of
from device_agent_sidecar.evidence.grades import UNCLEAR
from device_agent_sidecar.local.screen.element import Element
from device_agent_sidecar.local.screen.page import Page
from device_agent_sidecar.local.screen.terms import Flag, Role, Tie


def selection_among(group: list[Element]) -> dict[Element, float]:
    """Return each one's chance of being the selected one. The rest of 1 is for none being so."""
    odds = {one: odds_of(one.chance(Flag.SELECTED)) for one in group}
    return {one: odds[one] / (1 + sum(odds.values())) for one in group}


def selection_at(page: Page, element: Element) -> tuple[float, Element | None]:
    """Return the chance that an element's item is selected, and the likeliest selected one.

    Where none stands out the answer is UNCLEAR, since the mark may be one that was not learnt.
    """
    lead = page.lead_of(element)
    group = page.tied(lead, Tie.SIBLING)
    # A filled button beside a plain one may be the default, the focused one, or neither.
    if len(group) < 2 or (len(group) == 2 and lead.role is Role.BUTTON):
        return UNCLEAR, None
    chances = selection_among(group)
    none = 1 - sum(chances.values())
    return chances[lead] + none / 2, max(group, key=chances.__getitem__) if none < UNCLEAR else None


def tick_at(page: Page, label: Element) -> tuple[float, Element | None]:
    """Return the chance that a row has its list's tick, and that tick."""
    rows = page.tied(label, Tie.SIBLING)
    ticks = [one for one in page.elements if one.role is Role.TICK and page.owner(one)[0] in rows]
    if len(rows) < 2 or not ticks:
        return UNCLEAR, None
    tick = max(ticks, key=lambda one: page.belongs(one, label))
    return UNCLEAR + (page.belongs(tick, label) - UNCLEAR) * tick.chance(Role.TICK), tick
