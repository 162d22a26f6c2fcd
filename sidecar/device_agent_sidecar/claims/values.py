"""Makes the statements that give a value: of a label, a field or a gauge."""

import re
from dataclasses import replace

from device_agent_sidecar.claims.chart import Phrase
from device_agent_sidecar.claims.dates import dates_in
from device_agent_sidecar.claims.lexicon import lexicon
from device_agent_sidecar.claims.model import (
    Form,
    HasValue,
    Place,
    Readout,
    Subject,
    Within,
    Wording,
)
from device_agent_sidecar.claims.named_things import region_readout
from device_agent_sidecar.claims.quantity import Quantity, quantity_of, spoken_quantity
from device_agent_sidecar.claims.readouts import Part, readout_of
from device_agent_sidecar.claims.saying import Saying
from device_agent_sidecar.claims.targets import is_depicted, text_target
from device_agent_sidecar.claims.terminals import NotUnderstoodError
from device_agent_sidecar.claims.tokens import has_han
from device_agent_sidecar.claims.vocabulary import Comparison, Gauge, Role, Side

_HOLD_A_VALUE = (Role.FIELD, Role.SLIDER, Role.PROGRESS)
# The gauge that a unit gives away, by the unit's family.
_GAUGES = {gauge.value: gauge for gauge in Gauge} | {"money": Gauge.PRICE}


def readout_in(saying: Saying) -> Readout:
    """Say what is read for the thing of a saying."""
    if in_region := region_readout(saying):
        return in_region
    a_sign = lexicon().has("PLACED_VALUE", saying.sentence.words(saying.body))
    if saying.body.meaning_of("NOUN") in (
        Role.LAMP,
        Role.PAGE,
        Role.ALERT,
        Role.ICON if a_sign else None,
    ):
        # "The gear indicator", "Default view".
        return readout_of(saying.label())
    label = saying.target()
    readable = label.form is Form.TEXT or (
        label.form is Form.ELEMENT and label.noun in _HOLD_A_VALUE
    )
    if label.every and (both := _both_zones(label)):
        return both
    # "The main button is blue" does not name the button.
    vague = label.noun == Role.BUTTON and label.wording is Wording.DESCRIPTION
    vague = vague and not (saying.value and saying.value.first("QUOTE"))
    if not readable or vague or label.every or saying.thing.first("COUNT"):
        raise NotUnderstoodError(f"the pre-check reads no value for {label}")
    return Readout(label=label) if label.noun == Role.FIELD else readout_of(label)


def _both_zones(label: Subject) -> Readout | None:
    """Read "both temperatures" as the driver's, who may sit on either side."""
    both = readout_of(replace(label, every=False))
    climate = not both.qualifier or lexicon().has("CLIMATE", both.qualifier)
    is_one = both.gauge == Gauge.TEMPERATURE and climate
    return replace(both, side=Side.DRIVER, qualifier="") if is_one else None


def has_value(saying: Saying, value: Phrase) -> HasValue:
    """Make the statement that a thing reads a value, or is above or below one."""
    readout, text = readout_in(saying), value_text(saying, value)
    numbers = value.every("NUMBER") or [value.first("QUOTE", "BARE") or value]
    written = [saying.sentence.words(number) for number in numbers]
    if text.wording is Wording.DESCRIPTION and text.name.isascii():
        written = [lexicon().meaning("COUNT", words) or words for words in written]
    amounts = tuple(filter(None, map(spoken_quantity, written)))
    if readout.gauge == Gauge.GEAR and (gear := _gear_named(text)):
        text = gear
    if readout.gauge == Part.PLAYBACK:
        state = lexicon().meaning("PLAYBACK", text.name)
        if state and text.wording is not Wording.QUOTED:
            return HasValue(**vars(readout), value=replace(text, name=state))
        readout = Readout(label=readout.label)
    is_a_unit = lexicon().ending("UNIT_WORD", readout.label.name) is not None and lexicon().has(
        "UNIT", text.name
    )
    if (
        text.wording is Wording.DESCRIPTION
        and not (amounts or is_a_unit)
        and _describes(saying, readout, value)
    ):
        raise NotUnderstoodError(f"{text.called} describes something, and is not a value to read")
    if readout.gauge == Gauge.TIME and amounts and amounts[0].family == Gauge.DURATION:
        readout = replace(readout, gauge=Gauge.DURATION)
    elif readout.gauge == Gauge.TIME and not amounts and any(dates_in(text.name)):
        # A clock widget shows the date too.
        readout = replace(readout, gauge=Gauge.DATE)
    if amounts and not readout.region and saying.sentence.is_a("CARD", saying.body.first("NOUN")):
        card = replace(readout.label, wording=Wording.DESCRIPTION, literal="", sort="card")
        # A clock widget is its reading, and does not spell its name.
        named = readout.gauge == Gauge.TIME
        readout = readout if named else _known_by_unit(amounts[0], (Within(card),)) or readout
    elif amounts and not (readout.gauge or readout.region):
        readout = _with_its_gauge(readout, amounts[0])
    sign = value.meaning_of("COMPARE") or value.meaning_of("COMPARE_AFTER") or "="
    return HasValue(
        **vars(readout),
        underneath=bool(saying.body.first("UNDER") or saying.says.first("UNDER")),
        comparison=Comparison.BETWEEN if len(amounts) == 2 else Comparison(sign),
        value=text,
        amounts=() if text.exact and value.first("QUOTE") else amounts,
    )


def value_text(saying: Saying, value: Phrase) -> Subject:
    """Give a value as a text."""
    words = value.first("QUOTE", "BARE", "NUMBER")
    assert words is not None
    exact = bool(value.first("EXACT")) and words.name != "NUMBER"
    partial = bool(saying.says.first("CONTAINS")) and not exact
    target = text_target(saying.sentence, words, noun=Role.VALUE)
    return replace(target, exact=exact, partial=partial)


def spelt_value(saying: Saying, label: Subject, words: Phrase) -> HasValue:
    """Take a word of the lexicon for a value: "Sunroof is open", "Theme is Blue"."""
    if label.form is not Form.TEXT:
        raise NotUnderstoodError(f"the pre-check reads no value for {label}")
    value = Subject(name=saying.sentence.words(words), wording=Wording.DESCRIPTION)
    return HasValue(label=label, value=value)


def tally(saying: Saying, label: Subject, comparison: Comparison, number: Phrase) -> HasValue:
    """Read "the book has 675 ratings" as a label and its number."""
    count = number.meaning
    amount = quantity_of(count)
    if amount is None or is_depicted(label) or not saying.sentence.words(number).isdigit():
        raise NotUnderstoodError(f"the pre-check cannot count {label.called}")
    value = Subject(name=count, noun=Role.VALUE)
    return HasValue(
        label=replace(label, literal=""),
        tally=True,
        comparison=comparison,
        value=value,
        amounts=(amount,),
    )


def in_gear(gear: str, places: tuple[Place, ...]) -> HasValue:
    """Make the statement that the car is in a gear."""
    label = Subject(name=Gauge.GEAR, wording=Wording.DESCRIPTION, places=places)
    return HasValue(label=label, gauge=Gauge.GEAR, value=_gear_letter(gear))


def shown_reading(target: Subject) -> HasValue | None:
    """Read "the weather card shows 15℃" as a temperature, which a screen may spell otherwise."""
    amount = quantity_of(target.name) if target.wording is not Wording.QUOTED else None
    if amount is None or not target.places or target.noun:
        return None
    readout = _known_by_unit(amount, target.places)
    value = Subject(name=target.name, wording=target.wording, noun=Role.VALUE)
    return HasValue(**vars(readout), value=value, amounts=(amount,)) if readout else None


def _known_by_unit(amount: Quantity, places: tuple[Place, ...]) -> Readout | None:
    if (gauge := _GAUGES.get(amount.family)) is None:
        return None
    label = Subject(name=gauge, wording=Wording.DESCRIPTION, places=places)
    return Readout(label=label, gauge=gauge)


def _with_its_gauge(readout: Readout, amount: Quantity) -> Readout:
    """Read "the left dial shows 57 km/h" as a speed, and "the climate is 20°" as a temperature."""
    label = readout.label
    longer = readout_of(replace(label, name=f"{label.name} {amount.family}", literal=""))
    plain = lexicon().covers(longer.qualifier, "CLIMATE", "OUTDOORS")
    return replace(longer, label=label) if longer.gauge == amount.family and plain else readout


def _gear_named(text: Subject) -> Subject | None:
    if text.wording is Wording.QUOTED:
        return None
    name = lexicon().trimmed(text.name, before="IN", after="GEAR_WORD")
    gear = lexicon().meaning("GEAR", name)
    return _gear_letter(gear) if gear else None


def _gear_letter(gear: str) -> Subject:
    return Subject(name=gear, wording=Wording.NAME, noun=Role.VALUE)


def _describes(saying: Saying, readout: Readout, value: Phrase) -> bool:
    """Tell "the user is logged in" from a label and its value, whose form it has."""
    words = saying.sentence.words(value)
    common_noun = readout.label.wording is Wording.DESCRIPTION and bool(saying.thing.first("DET"))
    # Nobody tells a story in an address or a file's name.
    chosen = lexicon().ending("SORT_WORD", readout.label.name) is not None and lexicon().has(
        "COMMON_LABEL", words
    )
    spelt = chosen or lexicon().has("STATUS", words) or re.search(r"\w[@./_\d]\w", words)
    # '"Draft" has been withdrawn' may be true of a screen with no such label.
    befell = saying.sentence.is_a("BEEN", saying.says.first("BE"))
    # A phone that is "Pixel 7" may be connected all the same.
    story = words.islower() and (common_noun or befell) and (saying.negated or not spelt)
    story = story or (saying.negated and words.islower() and words.endswith("ing"))
    story = story or (words[0].islower() and len(words.split()) > 2)
    if re.fullmatch(r"\d+ of \d+", words):
        return False
    # "Light blue" and "a pause icon" are seen, not read.
    drawn = lexicon().ending("NOUN", words) == Role.ICON or (
        lexicon().ending("COLOUR", words) is not None and readout.label.noun == Role.BUTTON
    )
    remark = saying.sentence.says_something(value.start, value.end)
    remark = remark and not (has_han(words) and lexicon().has("OPPOSITES", words))
    return story or drawn or remark or readout.label.noun in (Role.SLIDER, Role.PROGRESS)
