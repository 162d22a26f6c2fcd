from device_agent_protos.v1 import action_pb2 as _action_pb2
from device_agent_protos.v1 import judge_pb2 as _judge_pb2
from device_agent_protos.v1 import perception_pb2 as _perception_pb2
from device_agent_protos.v1 import rewrite_pb2 as _rewrite_pb2
from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from collections.abc import Iterable as _Iterable, Mapping as _Mapping
from typing import ClassVar as _ClassVar, Optional as _Optional

DESCRIPTOR: _descriptor.FileDescriptor

class DescribeRequest(_message.Message):
    __slots__ = ()
    def __init__(self) -> None: ...

class DescribeResponse(_message.Message):
    __slots__ = ("version", "pid", "uptime_s", "models", "missing_language_packs")
    class MissingLanguagePacksEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    VERSION_FIELD_NUMBER: _ClassVar[int]
    PID_FIELD_NUMBER: _ClassVar[int]
    UPTIME_S_FIELD_NUMBER: _ClassVar[int]
    MODELS_FIELD_NUMBER: _ClassVar[int]
    MISSING_LANGUAGE_PACKS_FIELD_NUMBER: _ClassVar[int]
    version: str
    pid: int
    uptime_s: float
    models: _containers.RepeatedScalarFieldContainer[str]
    missing_language_packs: _containers.ScalarMap[str, str]
    def __init__(self, version: _Optional[str] = ..., pid: _Optional[int] = ..., uptime_s: _Optional[float] = ..., models: _Optional[_Iterable[str]] = ..., missing_language_packs: _Optional[_Mapping[str, str]] = ...) -> None: ...
