"""How messages and errors' details travel over Connect."""

import json
import zlib
from collections.abc import Iterable
from functools import cache
from typing import Any

from connectrpc.code import Code
from connectrpc.compression.gzip import GzipCompression
from connectrpc.errors import ConnectError
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message
from protobuf import Registry
from protobuf.wkt import FileDescriptorProto, FileDescriptorSet

from niwashi.server.transport.reading import MAX_REQUEST_BYTES, Payload


class Codec:
    def __init__(self, name: str) -> None:
        self._name = name

    def name(self) -> str:
        return self._name

    def encode(self, message: Message) -> bytes:
        if self._name != "json":
            return message.SerializeToString()
        # Zero values are written, so that a client never has to know a field's default.
        data = MessageToDict(message, always_print_fields_with_no_presence=True)
        return json.dumps(data, separators=(",", ":")).encode()

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Payload:
        return Payload(bytes(data), is_json=self._name == "json")


class Gzip(GzipCompression):
    """One member only: connectrpc's own takes a time that grows with the square of their number."""

    def decompress(self, data: bytes | bytearray | memoryview, read_max_bytes: int | None = None) -> bytes:
        inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
        message = inflater.decompress(data, MAX_REQUEST_BYTES + 1)
        if len(message) > MAX_REQUEST_BYTES:
            raise ConnectError(Code.RESOURCE_EXHAUSTED, f"uncompressed, this is over {MAX_REQUEST_BYTES} bytes")
        if data and (inflater.unused_data or not inflater.eof):
            raise ConnectError(Code.INVALID_ARGUMENT, "expected exactly one whole gzip member")
        return message


def readable(detail: Message) -> Any:
    """connectrpc writes a detail's JSON beside its bytes only for a message of its own protobuf runtime."""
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
