"""A spoilt class file or message is refused with our own error, or else works."""

import pytest

from tests.classroom.fuzzing import class_file, student_message
from tests.engine.fuzzing import fuzz
from tests.web.fuzzing import page_message


@pytest.mark.slow
@pytest.mark.parametrize("target", [class_file, student_message, page_message])
def test_spoilt_input_is_refused_or_works(target):
    tally = fuzz(target, 40)
    assert tally["accepted"] and tally["refused"]
