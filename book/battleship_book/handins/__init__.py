"""Reading what a class sends, without running it.

Start with `arrivals`, which opens a folder or a zip and says who sent each file. For a tournament,
`entrants` then sorts the files into entries, and `entries` chooses the statements that play.
"""
