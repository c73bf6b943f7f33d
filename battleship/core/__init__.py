"""The game itself, in the standard library alone. It imports nothing from the rest of the package.

Read in this order: `board` (squares and placements), `rules`, `fleets`, `referee` (who alone sees
the fleet), `view` (what a player knows) and `game` (the strategy interface, and the loop). Then
`dealing` shows how a fleet is drawn fairly, and `dice` why a seed means the same everywhere.
"""
