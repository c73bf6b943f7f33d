"""Each chapter's exercises. They work their answers out, so that no cell gives one away."""
