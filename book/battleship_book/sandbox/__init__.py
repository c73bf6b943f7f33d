"""Where a tournament's entries run. Start with `deno`; `pinned` fetches its Python."""
