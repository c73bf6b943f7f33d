"""Running a strategy that arrives as text, for the code box and the tournament.

The tournament's entries run in a `sandbox`. The code box runs its user's own code, without one.
Nothing is imported here, so that a player's process loads only what it needs.
"""
