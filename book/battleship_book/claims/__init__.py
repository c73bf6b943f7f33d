"""The claims, a module to a topic. Every module here is found and run. It defines:

- `CHAPTER`: the number of the chapter that makes the claims, which sets the order.
- `CLAIMS`: generators of `Check`s, each with its claim as its docstring.
- `FAULTS`: `PlantedFault`s that those claims must catch. None may make a check run for ever.
- `under(rules)`, optionally: checks that make sense under any rules a user gives.

Imports from the package must be relative, or a planted fault will not reach them.
"""
