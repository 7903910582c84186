"""What is good in Takenoko."""
