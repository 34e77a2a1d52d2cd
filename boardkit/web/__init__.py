"""The Table in a plain page: the page itself, the server, and the static site."""
