"""The games as PettingZoo environments and OpenSpiel games. Each adapter needs the extra of its name."""
