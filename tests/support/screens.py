"""Draws screens for tests, in the font that Pillow carries (Latin only)."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from device_agent_protos import pictures
from device_agent_protos.geometry import Box
from device_agent_protos.v1 import screen_pb2


class Canvas:
    """Colours are CSS names or RGB. `draw` is the Pillow pen, for shapes."""

    def __init__(self, width=800, height=480, background="#14181f"):
        self.image = Image.new("RGB", (width, height), background)
        self.draw = ImageDraw.Draw(self.image)
        self.nodes = []

    def text(self, text, x, y, *, size=24, colour="white", listed=False):
        """Draw text and return its box; `listed` also puts it in the hierarchy."""
        font = ImageFont.load_default(size)
        self.draw.multiline_text((x, y), text, fill=colour, font=font, spacing=size // 4)
        edges = self.draw.multiline_textbbox((x, y), text, font=font, spacing=size // 4)
        box = Box(*map(round, edges))
        if listed:
            self.node(box.grown(4, 6), text=text.replace("\n", " "))
        return box

    def node(self, box, **fields):
        defaults = {"parent": -1, "class_name": "android.widget.TextView"}
        fields = defaults | {"enabled": True, "visible": True} | fields
        self.nodes.append(screen_pb2.Node(bounds=box.to_wire(), **fields))

    @property
    def pixels(self):
        return np.ascontiguousarray(np.asarray(self.image)[:, :, ::-1])

    def screen(self, **fields):
        return screen_pb2.Screen(frame=pictures.to_wire(self.pixels), nodes=self.nodes, **fields)
