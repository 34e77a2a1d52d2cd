"""The page that a link opens, and the command line."""
