CHANCE_FLAG: int
DEPARTURE_FLAG: int

class Rules:
    @property
    def state_size(self) -> int: ...
