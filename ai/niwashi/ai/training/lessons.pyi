from _typeshed import ReadableBuffer

from niwashi.ai.evaluation.encoder import Encoder
from niwashi.ai.evaluation.guide import Guide
from niwashi.ai.net.network import Network
from niwashi.engine.core.frozen import FrozenState

STEP_BYTES: int

class LessonWriter:
    def __init__(self, encoder: Encoder, guide: Guide, network: Network, seed: int) -> None: ...
    def add_game(self, opening: FrozenState, game: ReadableBuffer) -> None:
        """Take the bytes of one game's steps. Raises ValueError if they aren't a legal game with nothing unseen."""

    @property
    def lessons(self) -> bytearray: ...
    @property
    def features(self) -> bytearray: ...
    @property
    def clue_slopes(self) -> bytearray:
        """Floats: the slope of the log-likelihood of the hidden cards, for each clue's weight."""
