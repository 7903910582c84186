"""Error details that a JSON client can read.

connectrpc has a protobuf runtime of its own. It writes a detail's JSON beside its bytes only for a message of that one.
"""

from collections.abc import Iterable
from functools import cache
from typing import Any

from google.protobuf.message import Message
from protobuf import Registry
from protobuf.wkt import FileDescriptorProto, FileDescriptorSet


def readable(detail: Message) -> Any:
    descriptor = _registry(detail.DESCRIPTOR.file).message(detail.DESCRIPTOR.full_name)
    assert descriptor is not None
    return descriptor.type.from_binary(detail.SerializeToString())


@cache
def _registry(file: Any) -> Registry:
    files = [FileDescriptorProto.from_binary(each.serialized_pb) for each in dict.fromkeys(_with_imports(file))]
    _name_for_json(message for each in files for message in each.message_type)
    return FileDescriptorSet(file=files).to_registry()


def _with_imports(file: Any) -> list[Any]:
    return [*(each for dependency in file.dependencies for each in _with_imports(dependency)), file]


def _name_for_json(messages: Iterable[Any]) -> None:
    """Google's generated code leaves these names out, and the other runtime doesn't derive them."""
    for message in messages:
        _name_for_json(message.nested_type)
        for field in message.field:
            first, *others = field.name.split("_")
            field.json_name = first + "".join(map(str.capitalize, others))
