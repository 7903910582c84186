GREEN: int
YELLOW: int
PINK: int
COLOURS: int
PLAIN: int
WATERSHED: int
ENCLOSURE: int
FERTILIZER: int
IMPROVEMENTS: int
SUN: int
RAIN: int
WIND: int
STORM: int
CLOUDS: int
CHOICE: int
NO_WEATHER: int
PLOT_DECK: int
GARDENER_DECK: int
PANDA_DECK: int
DECKS: int
PLOTS: int
CHANNEL: int
GARDENER: int
PANDA: int
DRAW: int
PLACE: int
IRRIGATE: int
IMPROVE: int
CLAIM: int
RAIN_ON: int
STORM_TO: int
SKIP: int
TAKE: int
CHOOSE: int
END: int
CARD_DRAWN: int
WEATHER_ROLLED: int
TILES_DRAWN: int
CARDS: int
UNSEEN_CARD: int
TILES: int
UNSEEN_TILE: int
DECK_SIZE: int
HAND_LIMIT: int
PILE_SIZE: int
CHANNEL_SUPPLY: int
CHIP_SUPPLY: int
FULL_HEIGHT: int
GROVE_HEIGHT: int
EMPEROR_POINTS: int
POND_CELL: int
DIRECTIONS: int

DIRECTION_STEPS: tuple[tuple[int, int], ...]
POINTS: tuple[int, ...]
COPIES: tuple[int, ...]
TILE_COUNTS: dict[str, tuple[int, ...]]

def emperor_count(players: int) -> int:
    """How many claimed cards win the Emperor."""
