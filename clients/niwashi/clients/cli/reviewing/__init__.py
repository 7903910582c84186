"""The parts of `niwashi review`: finding the games, keeping their reviews, and showing them."""
