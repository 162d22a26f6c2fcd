"""Reads the dumps of uiautomator (also with --windows), uiautomator2 and Appium."""

import re
from collections.abc import Iterator
from typing import Any

from device_agent._core.errors import UsageError
from device_agent._core.source import Hierarchy, Node
from device_agent_protos.causes import Cause
from device_agent_protos.geometry import Box
from device_agent_protos.limits import (
    MAX_HIERARCHY_BYTES,
    MAX_HIERARCHY_DEPTH,
    MAX_HIERARCHY_NODES,
)

_ROOT = re.compile(r"<(hierarchy|displays)(?=[\s/>])")
_WRAPPERS = frozenset({"hierarchy", "displays", "display", "window"})
_BOUNDS = re.compile(r"\[(-?\d{1,12}),(-?\d{1,12})\]\[(-?\d{1,12}),(-?\d{1,12})\]")
# Hidden views report the extremes of int32, which would overflow once scaled.
_MAX_COORDINATE = 1_000_000
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_REFERENCES = re.compile(r"(?:&#(?:\d{1,7}|x[0-9a-fA-F]{1,6});)+")

_Element = Any


def parse_hierarchy(xml: str, *, origin: str, display_id: int | None = None) -> Hierarchy:
    """The views of one logical display; by default, of the lowest that the dump holds.

    A dump that names no display is taken for display 0's. Raises UsageError.
    """
    windows = list(_windows(_parse_xml(xml), display_id=0))
    if display_id is None:
        display_id = min((display for display, _ in windows), default=0)
    nodes: list[Node] = []
    for display, root in windows:
        if display == display_id:
            _collect(root, nodes, parent=-1, depth=1)
    return Hierarchy(tuple(nodes), origin)


def _parse_xml(text: str) -> _Element:
    from lxml import etree

    if len(text) > MAX_HIERARCHY_BYTES:
        raise _too_large(f"{MAX_HIERARCHY_BYTES // 2**20} MiB")
    # Counted before parsing, since a tree takes many times the memory of its text.
    if text.count("<") > 2 * MAX_HIERARCHY_NODES + 1000:
        raise _too_large(f"{MAX_HIERARCHY_NODES:,} views")
    document = _REFERENCES.sub(_mend_references, _NOT_XML.sub(" ", _cut_out(text)))
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(document, parser)
    except etree.XMLSyntaxError as error:
        if "depth in document" in str(error):
            raise _too_large(f"{MAX_HIERARCHY_DEPTH} levels") from error
        problem = " ".join(str(error.msg).split())
        raise UsageError(f"the hierarchy is truncated or not valid XML: {problem}") from error


def _cut_out(text: str) -> str:
    """The root element without what the device printed around it, on its original lines."""
    root = _ROOT.search(text)
    if root is None:
        if not text.strip():
            raise UsageError("the hierarchy is empty")
        raise UsageError("not a view hierarchy: it has no <hierarchy> element")
    if "<!ENTITY" in text[: root.start()].upper():
        raise UsageError("the hierarchy declares entities, which no dump does")
    closing = f"</{root[1]}>"
    end = text.rfind(closing)
    end = end + len(closing) if end >= 0 else text.rfind("/>") + 2
    return "\n" * text.count("\n", 0, root.start()) + text[root.start() : max(end, root.end())]


def _mend_references(run: re.Match[str]) -> str:
    """Android writes an emoji as two surrogate references, which XML forbids."""
    numbers = [int(n[1:], 16) if n[0] == "x" else int(n) for n in run[0][2:-1].split(";&#")]
    text = "".join(chr(number) if number <= 0x10FFFF else "\ufffd" for number in numbers)
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return "".join(f"&#{ord(character)};" for character in _NOT_XML.sub(" ", text))


def _windows(element: _Element, *, display_id: int) -> Iterator[tuple[int, _Element]]:
    """Each window's root view, with its display."""
    is_view = element.tag not in _WRAPPERS
    named = element.get("id" if element.tag == "display" else "display-id", "").strip()
    if re.fullmatch(r"\d{1,9}", named):
        display_id = int(named)
    if is_view:
        yield display_id, element
        return
    for child in element.iterchildren("*"):
        yield from _windows(child, display_id=display_id)


def _collect(element: _Element, nodes: list[Node], *, parent: int, depth: int) -> None:
    if depth > MAX_HIERARCHY_DEPTH:
        raise _too_large(f"{MAX_HIERARCHY_DEPTH} levels")
    if len(nodes) == MAX_HIERARCHY_NODES:
        raise _too_large(f"{MAX_HIERARCHY_NODES:,} views")
    index = len(nodes)
    nodes.append(_node(element, parent))
    for child in element.iterchildren("*"):
        _collect(child, nodes, parent=index, depth=depth + 1)


def _node(element: _Element, parent: int) -> Node:
    attributes = {name.lower(): value for name, value in element.items()}

    def flag(name: str, default: bool = False) -> bool:
        word = attributes.get(name, "").strip().lower()
        if word not in ("true", "false", ""):
            raise _bad_attribute(element, name, attributes[name], "true or false")
        return word == "true" if word else default

    return Node(
        bounds=_bounds(element, attributes.get("bounds", "")),
        parent=parent,
        class_name=attributes.get("class", "" if element.tag == "node" else element.tag),
        package=attributes.get("package", ""),
        resource_id=attributes.get("resource-id", ""),
        text=attributes.get("text", ""),
        description=attributes.get("content-desc", ""),
        hint=attributes.get("hint", ""),
        checkable=flag("checkable"),
        checked=flag("checked"),
        clickable=flag("clickable"),
        enabled=flag("enabled", True),
        focused=flag("focused"),
        selected=flag("selected"),
        scrollable=flag("scrollable"),
        password=flag("password"),
        visible=flag("visible-to-user", True) and flag("displayed", True),
    )


def _bounds(element: _Element, text: str) -> Box:
    if not text.strip():  # Appium's toasts have none.
        return Box(0, 0, 0, 0)
    found = _BOUNDS.fullmatch("".join(text.split()))
    if found is None:
        raise _bad_attribute(element, "bounds", text, "[left,top][right,bottom]")
    return Box(*(max(-_MAX_COORDINATE, min(_MAX_COORDINATE, int(n))) for n in found.groups()))


def _bad_attribute(element: _Element, name: str, value: str, expected: str) -> UsageError:
    return UsageError(f"line {element.sourceline}: {name} is {value[:40]!r}, not {expected}")


def _too_large(limit: str) -> UsageError:
    return UsageError(f"the hierarchy is over the limit of {limit}", cause=Cause.TOO_LARGE)
