"""The contracts of evaluators, encoders and guides, and the arithmetic that they share."""
