"""Bounded caches, keyed by exact content."""

import hashlib
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

import cv2
import numpy as np

from device_agent_protos.pictures import Pixels

Value = TypeVar("Value")


def content_key(pixels: Pixels) -> Hashable:
    """Equal only for identical pixels: one changed digit must never reuse an old reading."""
    return pixels.shape, hashlib.blake2b(np.ascontiguousarray(pixels).data, digest_size=16).digest()


class FrameKey:
    """Like `content_key`, but it keeps the pixels: comparing a frame is faster than hashing it."""

    def __init__(self, pixels: Pixels) -> None:
        self._pixels = pixels
        self._hash = zlib.crc32(pixels[::16].tobytes())

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FrameKey) or self._pixels.shape != other._pixels.shape:
            return False
        return cv2.norm(self._pixels, other._pixels, cv2.NORM_INF) == 0


class Cache(Generic[Value]):
    """Keeps the most recently used values. Thread safe; a race computes a value twice."""

    def __init__(self, capacity: int) -> None:
        """`capacity` is the most that the values may weigh; the newest is kept in any case."""
        self._capacity = capacity
        self._weight = 0
        self._entries: OrderedDict[Hashable, tuple[Hashable, Value, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, compute: Callable[[], Value], weight: int = 1) -> Value:
        value = self.peek(key)
        return self.put(key, compute(), weight) if value is None else value

    def peek(self, key: Hashable) -> Value | None:
        with self._lock:
            if (entry := self._entries.get(key)) is None:
                return None
            # The stored key is found by identity, with no second comparison of pixels.
            self._entries.move_to_end(entry[0])
            return entry[1]

    def put(self, key: Hashable, value: Value, weight: int = 1) -> Value:
        """Gives the value that is now kept, which after a race is the other thread's."""
        with self._lock:
            entry = (key, value, weight)
            kept = self._entries.setdefault(key, entry)
            self._weight += weight if kept is entry else 0
            while self._weight > self._capacity and len(self._entries) > 1:
                self._weight -= self._entries.popitem(last=False)[1][2]
            return kept[1]
