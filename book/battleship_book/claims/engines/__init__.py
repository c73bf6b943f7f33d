"""Plain second programs for one chapter's claims. The general one is `battleship.verify.plain`."""
