"""Where people put ships: per cent of 56,837 games with a ship on each square.

C. Liam Brown, cliambrown/battleship-data, MIT licence. `python -m tests.support.brown` fits the
factors of the prior `people` to them.
"""

from battleship.inference import fit_prior

_TABLE = """
18.4 17.8 19.5 19.2 19.5 18.9 18.7 19.0 17.8 17.2
18.2 16.6 17.0 17.2 17.0 17.0 17.0 16.9 16.8 19.0
20.2 17.0 15.7 15.2 14.9 14.8 15.4 15.8 17.0 20.6
19.8 17.5 15.5 15.0 14.9 15.3 15.6 15.6 17.4 19.9
19.9 17.7 15.4 15.2 15.5 15.9 15.2 15.5 16.6 19.5
19.2 17.7 15.4 15.3 15.4 15.8 15.1 15.4 16.3 19.0
18.9 17.5 15.8 15.4 15.2 15.2 14.9 15.3 16.3 18.5
19.0 16.6 15.7 15.4 15.2 15.2 15.0 15.5 16.0 18.8
17.1 16.3 16.8 17.0 16.4 16.5 16.3 16.2 15.7 18.1
16.9 18.3 19.9 19.2 19.0 18.2 18.1 18.5 18.4 18.7
"""
BROWN = [list(map(float, row.split())) for row in _TABLE.strip().splitlines()]

if __name__ == "__main__":
    for row in fit_prior(BROWN, rounds=60).factors:
        print(*(f"{factor:.3f}" for factor in row))
