"""Rows of dots, such as a pager's or a signal meter's, which the detector takes for tiny words."""

import cv2
import numpy as np

from device_agent_protos.pictures import Pixels


def is_row_of_dots(grey: Pixels) -> bool:
    """Letters differ from one another, and few of them are solid."""
    ink = cv2.threshold(cv2.absdiff(grey, np.full_like(grey, grey[0, 0])), 0, 255, cv2.THRESH_OTSU)[
        1
    ]
    widths, heights, areas = cv2.connectedComponentsWithStats(ink)[2][1:, 2:].T
    if len(areas) < 3:
        return False
    alike = max(widths) - min(widths) <= 1 and max(heights) - min(heights) <= 1
    return bool(alike and all(areas >= 0.75 * widths * heights) and min(widths) >= min(heights) - 1)
