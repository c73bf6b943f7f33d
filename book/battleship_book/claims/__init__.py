"""The book's exact claims, a module to a topic. Start with `board`, which is the simplest.

`battleship verify` finds every module here, and takes from it:

- `CHAPTER`: the number of the chapter that makes the claims, which sets the order.
- The claims: each is a generator of `Check`s that takes no argument. Its docstring states it.
- The faults that those claims must catch: each is a function marked `@fault`, which stands in for
  one of the library's. None may crash a check, or make it run for ever.
- `under(rules)`, optionally: checks that make sense under any rules a user gives.

In a check, `ours` is the library's answer, `theirs` the plain engine's, and `stated` the book's.
"""

from battleship.verify import plain
from battleship.verify.claims import Check
from battleship.verify.mutation import Function, fault

__all__ = ["Check", "Function", "fault", "plain"]
