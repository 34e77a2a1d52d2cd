"""The Table, with no Jupyter in it.

A `LiveMatch` keeps one match moving, and each pair of eyes has a `Screen` on it. A Screen gives
frames and takes messages; a carrier moves those to and from the JavaScript in static/.
"""
