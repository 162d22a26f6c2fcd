from google.protobuf.internal import enum_type_wrapper as _enum_type_wrapper
from google.protobuf import descriptor as _descriptor
from typing import ClassVar as _ClassVar

DESCRIPTOR: _descriptor.FileDescriptor

class Verdict(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    VERDICT_UNSPECIFIED: _ClassVar[Verdict]
    VERDICT_PASS: _ClassVar[Verdict]
    VERDICT_FAIL: _ClassVar[Verdict]
    VERDICT_INCONCLUSIVE: _ClassVar[Verdict]
    VERDICT_ERROR: _ClassVar[Verdict]

class Decider(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    DECIDER_UNSPECIFIED: _ClassVar[Decider]
    DECIDER_LOCAL: _ClassVar[Decider]
    DECIDER_HIERARCHY: _ClassVar[Decider]
    DECIDER_CLOUD: _ClassVar[Decider]
    DECIDER_CACHE: _ClassVar[Decider]

class Witness(int, metaclass=_enum_type_wrapper.EnumTypeWrapper):
    __slots__ = ()
    WITNESS_UNSPECIFIED: _ClassVar[Witness]
    WITNESS_PIXELS: _ClassVar[Witness]
    WITNESS_HIERARCHY: _ClassVar[Witness]
    WITNESS_MODEL: _ClassVar[Witness]
VERDICT_UNSPECIFIED: Verdict
VERDICT_PASS: Verdict
VERDICT_FAIL: Verdict
VERDICT_INCONCLUSIVE: Verdict
VERDICT_ERROR: Verdict
DECIDER_UNSPECIFIED: Decider
DECIDER_LOCAL: Decider
DECIDER_HIERARCHY: Decider
DECIDER_CLOUD: Decider
DECIDER_CACHE: Decider
WITNESS_UNSPECIFIED: Witness
WITNESS_PIXELS: Witness
WITNESS_HIERARCHY: Witness
WITNESS_MODEL: Witness
