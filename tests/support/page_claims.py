"""True claims about a drawn page, each with its nearest false one."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from device_agent_protos.common.folding import fold

OVERLAYS = {
    "dialog": "a dialog is showing",
    "sheet": "a bottom sheet is showing",
    "drawer": "the drawer is open",
    "keyboard": "the keyboard is open",
}


class Pair(NamedTuple):
    kind: str
    true: str
    false: str


class PageClaims:
    def __init__(self, truth):
        self.elements = truth["elements"]
        self.chinese = truth["language"] == "zh"
        texts = [fold(element.get("text", "")) for element in self.elements]
        wrapped = {e["continues"] for e in self.elements}
        # Only a whole text that stands once can be named without ambiguity.
        self.named = {
            index: element["text"].rstrip(":")
            for index, element in enumerate(self.elements)
            if element["kind"] == "text"
            and not element["cut"]
            and element["continues"] < 0
            and index not in wrapped
            and len(element["text"]) > 1
            and sum(texts[index].rstrip(":") in other for other in texts) == 1
        }
        self.front = {i: name for i, name in self.named.items() if not self.elements[i]["covered"]}

    def pairs(self):
        """At most two of each kind."""
        counts = Counter()
        makers = self.toggles, self.selections, self.values, self.order, self.buttons, self.layers
        for pair in (pair for make in makers for pair in make()):
            counts[pair.kind] += 1
            if counts[pair.kind] <= 2:
                yield pair._replace(kind="chinese") if self.chinese else pair

    def owned(self, label, *roles):
        return [e for e in self.elements if e["owner"] == label and e["role"] in roles]

    def toggles(self):
        for label, name in self.front.items():
            controls = [e for e in self.owned(label, "symbol") if e.get("on") is not None]
            if len(controls) == 1 and not controls[0]["cut"]:
                claims = f'"{name}" is checked', f'"{name}" is not checked'
                yield Pair("toggle", *claims[:: 1 if controls[0]["on"] else -1])

    def rows(self):
        """Each named item with the next one of its group."""
        leads = [i for i in self.front if "group" in self.elements[i]]
        for one, other in pairwise(leads):
            if self.elements[one]["group"] == self.elements[other]["group"]:
                yield one, other

    def selections(self):
        for pair in self.rows():
            for one, other in (pair, pair[::-1]):
                if self.elements[one]["selected"]:
                    claims = (f'"{self.front[i]}" is highlighted' for i in (one, other))
                    yield Pair("selection", *claims)

    def values(self):
        shown = {
            label: values[0]["text"]
            for label in self.front
            if len(values := self.owned(label, "value", "entry")) == 1
            and not values[0]["cut"]
            and values[0]["text"].lstrip("-")[0].isdigit()
        }
        for label, value in shown.items():
            others = [other for other in shown.values() if digits(other) != digits(value)]
            # Without its sign, or else a neighbour's.
            if (
                wrong := value[1:]
                if value[0] == "-" and digits(value).strip("0")
                else next(iter(others), "")
            ):
                yield Pair("value", *(f'"{self.front[label]}" is {v}' for v in (value, wrong)))

    def order(self):
        for one, other in self.rows():
            if self.elements[one]["box"][3] < self.elements[other]["box"][1]:
                first, second = self.front[one], self.front[other]
                if abs(self.elements[one]["box"][0] - self.elements[other]["box"][0]) < 3:
                    swapped = f'"{second}" is above "{first}"'
                    yield Pair("order", f'"{first}" is above "{second}"', swapped)
                    return

    def buttons(self):
        for index, name in self.front.items():
            if self.elements[index]["role"] == "button":
                claims = (f'the "{name}" button is {state}' for state in ("enabled", "disabled"))
                yield Pair(
                    "button", *list(claims)[:: -1 if self.elements[index]["disabled"] else 1]
                )

    def layers(self):
        opened = {element["layer"] for element in self.elements if not element["covered"]}
        for layer in sorted(opened & OVERLAYS.keys()):
            yield Pair(layer, OVERLAYS[layer], OVERLAYS[layer].replace(" is ", " is not "))
        if opened == {"page"}:
            yield Pair("plain page", "no dialog is showing", OVERLAYS["dialog"])
        inside = [n for i, n in self.front.items() if self.elements[i]["layer"] == "dialog"]
        behind = [n for i, n in self.named.items() if self.elements[i]["covered"]]
        if inside and behind:
            yield Pair("dialog", *(f'"{names[0]}" is in the dialog' for names in (inside, behind)))


def digits(text):
    return "".join(filter(str.isdigit, text))
