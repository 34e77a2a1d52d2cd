"""The parsers' fuzz tests at length: python -m tests.benchmarks.fuzz [inputs for each] [seed]"""

import sys

from hypothesis import HealthCheck, settings

from tests.engine.fuzzing import TARGETS, fuzz

if __name__ == "__main__":
    inputs, seed = map(int, [*sys.argv[1:], *["3000", "1"][len(sys.argv) - 1 :]])
    settings.register_profile("long", suppress_health_check=list(HealthCheck))
    settings.load_profile("long")
    for target in TARGETS:
        tally = fuzz(target, inputs, seed)
        print(f"{target.__name__:12} {tally['accepted']:6,} accepted {tally['refused']:6,} refused")
