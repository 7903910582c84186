"""Each game's encoding."""

from niwashi.clients.research.encoding import Encoding
from niwashi.clients.research.gardens.encoding import GardensEncoding
from niwashi.clients.research.takenoko.encoding import TakenokoEncoding

ENCODINGS: dict[str, type[Encoding]] = {
    "takenoko": TakenokoEncoding,
    "gardens": GardensEncoding,
}
