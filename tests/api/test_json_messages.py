import base64

import pytest
from google.protobuf.json_format import MessageToDict
from google.protobuf.message_factory import GetMessageClass

from niwashi.api.errors import ServiceError
from niwashi.api.json_messages import from_json
from niwashi.v1 import advisor_pb2, matches_pb2, referee_pb2

REQUESTS = [
    GetMessageClass(method.input_type)
    for module in (referee_pb2, advisor_pb2, matches_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for method in service.methods
]


def with_each_field(kind):
    """For every field at any depth, a message that has only that one set."""
    for field in kind.DESCRIPTOR.fields:
        for value in _values(field):
            yield kind(**{field.name: value})


def _values(field):
    if field.message_type and field.message_type.GetOptions().map_entry:
        return [{"name": "value"}]
    if field.message_type:
        values = with_each_field(GetMessageClass(field.message_type))
    elif field.enum_type:
        values = field.enum_type.values_by_number
    else:
        samples = {field.TYPE_STRING: "Zoë", field.TYPE_BYTES: b"\xfb\xff", field.TYPE_UINT64: 2**64 - 1}
        values = [samples.get(field.type, True if field.type == field.TYPE_BOOL else -7)]
    return [[value] if field.is_repeated else value for value in values]


@pytest.mark.parametrize("spelling", [{}, {"preserving_proto_field_name": True, "use_integers_for_enums": True}])
@pytest.mark.parametrize("kind", REQUESTS, ids=lambda kind: kind.__name__)
def test_whatever_protobuf_writes_of_a_request_is_read_back(kind, spelling):
    for request in with_each_field(kind):
        assert from_json(kind, MessageToDict(request, **spelling)) == request


@pytest.mark.parametrize(
    "encode", [base64.encodebytes, base64.urlsafe_b64encode, lambda data: base64.b64encode(data).rstrip(b"=")]
)
def test_base64_may_be_wrapped_url_safe_or_unpadded(encode):
    data = bytes(range(256))

    assert from_json(referee_pb2.AdjudicateRequest, {"recordBytes": encode(data).decode()}).record_bytes == data


def test_a_record_that_was_not_encoded_is_not_taken_for_base64():
    with pytest.raises(ServiceError, match="record_bytes: expected bytes in base64"):
        from_json(referee_pb2.AdjudicateRequest, {"recordBytes": "game: takenoko\nplayers: 2 \n* card ?"})


@pytest.mark.parametrize(
    ("typed", "meant"), [("include_belief", "include_beliefs"), ("includeBelief", "includeBeliefs")]
)
def test_the_nearest_name_is_spelt_as_the_caller_spells_names(typed, meant):
    with pytest.raises(ServiceError, match=f'did you mean "{meant}"'):
        from_json(advisor_pb2.GetBestMoveRequest, {typed: True})
