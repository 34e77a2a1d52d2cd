"""The balance lab: bots, and many matches played by them to measure a rule."""

import copyreg
from dataclasses import MISSING

# A notebook's dataclasses travel whole to the lab's processes. Pickled by its name, their mark for
# "no default" is still the same object when it arrives.
if type(MISSING).__module__ == "dataclasses":
    copyreg.pickle(type(MISSING), lambda _: "MISSING")
