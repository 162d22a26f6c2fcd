"""Writes a hierarchy in uiautomator's format."""

from device_agent._core.source import Hierarchy, Node

_FLAGS = ("checkable", "checked", "clickable", "enabled", "focused", "scrollable", "password")


def to_xml(hierarchy: Hierarchy) -> str:
    """`parse_hierarchy` reads the same nodes back."""
    from lxml import etree

    root = etree.Element("hierarchy")
    elements = {-1: root}
    for index, node in enumerate(hierarchy.nodes):
        elements[index] = etree.SubElement(elements[node.parent], "node", _attributes(node))
    body: str = etree.tostring(root, encoding="unicode", pretty_print=True)
    return f"<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>\n{body}"


def _attributes(node: Node) -> dict[str, str]:
    flags = {name: getattr(node, name) for name in _FLAGS}
    flags |= {"selected": node.selected, "visible-to-user": node.visible}
    return {
        "text": node.text,
        "resource-id": node.resource_id,
        "class": node.class_name,
        "package": node.package,
        "content-desc": node.description,
        "hint": node.hint,
        **{name: str(value).lower() for name, value in flags.items()},
        "bounds": "[{},{}][{},{}]".format(*node.bounds),
    }
