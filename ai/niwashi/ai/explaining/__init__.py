"""Explaining advice: honest figures, a plan for the whole turn, and the reasons for it."""
