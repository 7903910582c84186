"""What the readers of users' input share: encodings, faulty lines, quantities and suggestions."""
