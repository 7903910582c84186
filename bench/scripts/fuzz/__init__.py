"""Coverage-guided fuzzing of everything that reads a user's input. `make fuzz TARGET=NAME` runs one target."""
