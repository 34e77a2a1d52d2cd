"""The parsers' fuzz tests at length: python -m tests.benchmarks.fuzz [inputs for each] [seed]"""

import sys

from hypothesis import HealthCheck, settings

from tests.classroom.fuzzing import class_file, student_message
from tests.engine.fuzzing import TARGETS, fuzz
from tests.web.fuzzing import page_message

if __name__ == "__main__":
    inputs, seed = map(int, [*sys.argv[1:], *["3000", "1"][len(sys.argv) - 1 :]])
    settings.register_profile("long", suppress_health_check=list(HealthCheck))
    settings.load_profile("long")
    for target in [*TARGETS, page_message, class_file, student_message]:
        tally = fuzz(target, inputs, seed)
        print(f"{target.__name__:16} {tally['accepted']:6,} accepted {tally['refused']:6,} refused")
