"""Our three games. Each is written against the engine's public names, like anybody else's."""
