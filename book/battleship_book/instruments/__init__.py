"""The instruments that each serve one chapter. `battleship.widgets` offers them beside its own.

They are built as any other is. Start with `salvo_dial`, the shortest.
"""
