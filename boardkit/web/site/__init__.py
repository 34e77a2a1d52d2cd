"""`boardkit site`: a folder of static files, in which the games run in the visitor's browser."""
