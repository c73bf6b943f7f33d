"""The instruments of one chapter, or of the exercises. `battleship.widgets` offers them too.

They are built as any other is. Start with `salvo_dial`.
"""
