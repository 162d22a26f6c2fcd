"""A device's reply, however damaged, is parsed or refused, and never crashes or misleads."""

import gzip
import struct
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from device_agent._core.errors import UsageError
from device_agent._core.hierarchy.parse import parse_hierarchy
from device_agent._devices.adb import frames
from device_agent_protos.pictures import encode_png
from tests.properties.parsers import CHECKS

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)
XML = (Path(__file__).parents[1] / "formats/v1/cases/launcher.xml").read_bytes()
DUMPSYS = b"""Logical Displays: size=1
  Display 0:
    mDisplayId=0
    mBaseDisplayInfo=DisplayInfo{"Screen", displayId 0, real 1280 x 720, rotation 0, state ON, \
type INTERNAL, uniqueId "local:46", app 1280 x 720}
    mOverrideDisplayInfo=DisplayInfo{"Screen", displayId 0, real 720 x 1280, rotation 1}
Display 46 (HWC display 0): port=0 pnpId=GGL displayName="EMU"
  mWakefulness=Awake
"""


def raw(rgba, *, colour_space=True):
    height, width = rgba.shape[:2]
    return struct.pack("<III", width, height, 1) + bytes(4 * colour_space) + rgba.tobytes()


PICTURE = np.arange(6 * 5 * 4, dtype=np.uint8).reshape(6, 5, 4)
SAMPLES = [
    ("frame", raw(PICTURE)),
    ("frame", gzip.compress(raw(PICTURE), mtime=0)),
    ("frame", encode_png(np.ascontiguousarray(PICTURE[..., :3]))),
    ("dump", DUMPSYS),
    ("hierarchy", XML),
]
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), st.binary(max_size=6)), max_size=4)


@pytest.mark.parametrize(("parser", "sample"), SAMPLES, ids=[name for name, _ in SAMPLES])
@SEEDED
@given(edits=EDITS)
def test_a_damaged_reply_is_parsed_or_refused(parser, sample, edits):
    for share, removed, inserted in edits:
        at = int(share * len(sample))
        sample = sample[:at] + inserted + sample[at + removed :]
    CHECKS[parser](sample)


@SEEDED
@given(st.integers(2, 40), st.integers(2, 40), st.booleans(), st.floats(0, 0.99))
def test_a_raw_frame_comes_back_exactly_and_a_cut_one_never(width, height, colour_space, share):
    rgba = np.random.default_rng(width).integers(0, 256, (height, width, 4), np.uint8)
    data = raw(rgba, colour_space=colour_space)
    assert (frames.decode_raw(data) == rgba[..., 2::-1]).all()
    kept = int(share * len(data))
    if kept != len(data) - 4:  # which is a whole frame with the shorter header
        with pytest.raises(frames.BadFrame):
            frames.decode_raw(data[:kept])


LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 10))
NODE = '<node text="{}" bounds="[0,0][9,9]"'


@pytest.mark.parametrize(
    "text",
    [
        f'<!DOCTYPE hierarchy [<!ENTITY a0 "ha">{LAUGHS}]>'
        f"<hierarchy>{NODE.format('&a9;')}/></hierarchy>",
        '<!DOCTYPE hierarchy [<!ENTITY x SYSTEM "notes.txt">]><hierarchy>&x;</hierarchy>',
        f"<hierarchy>{(NODE.format('') + '>') * 300}{'</node>' * 300}</hierarchy>",
        f"<hierarchy>{(NODE.format('') + '/>') * 60_000}</hierarchy>",
        f"<hierarchy>{NODE.format('x' * 17 * 2**20)}/></hierarchy>",
    ],
    ids=["entities", "external entity", "depth", "views", "size"],
)
def test_a_hierarchy_beyond_the_limits_is_refused(text):
    with pytest.raises(UsageError):
        parse_hierarchy(text, origin="file")
