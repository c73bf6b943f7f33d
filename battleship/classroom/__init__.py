"""The means of judging a student's work. What is asked of them belongs to a book.

Start with `checks`, which judges an answer and gives a hint. `trials` runs a strategy that arrives
as text, and `leaderboard` draws a ranking.
"""
