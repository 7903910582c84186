"""The editor's call, which answers for snapshots that every other reader refuses."""

import json

from niwashi.api.errors import ServiceError
from niwashi.api.json_messages import from_json
from niwashi.engine import Position
from niwashi.server.referee.editing import check_position
from niwashi.v1.referee_pb2 import CheckPositionRequest, CheckPositionResponse


def check_draft(data: bytes) -> None:
    try:
        reply = check_position(from_json(CheckPositionRequest, {"position": {"snapshot": json.loads(data)}}))
    except (ServiceError, json.JSONDecodeError, UnicodeError, RecursionError):
        return
    check_reply(reply)


def check_reply(reply: CheckPositionResponse) -> None:
    assert bool(reply.faults) != reply.HasField("description")
    if not reply.faults:
        assert Position.from_record(reply.description.setup) == Position.from_snapshot(reply.snapshot)
    for fault in [fault for fault in reply.faults if fault.HasField("mend")][:3]:
        assert fault.mend.snapshot != reply.snapshot, fault.message
        check_position(CheckPositionRequest(position={"snapshot": fault.mend.snapshot}))


def check_pasted(data: bytes) -> None:
    try:
        reply = check_position(CheckPositionRequest(position={"record_bytes": data}))
    except ServiceError:
        return
    check_reply(reply)
