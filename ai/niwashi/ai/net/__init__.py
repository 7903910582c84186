"""The learned evaluator: its weights, and inference in integers."""
