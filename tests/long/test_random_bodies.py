"""10,000 random functions in each language give what gcc's code gives."""

import pytest

from support.bodies import languages
from support.bodies.checks import check_random_functions

BATCH = 500


@pytest.mark.parametrize("first_seed", range(0, 10000, BATCH))
@pytest.mark.parametrize("language", ["rust", "python", "go", "csharp"])
def test_random_functions(language, first_seed):
    call = getattr(languages, f"call_from_{language}")
    check_random_functions(call, range(first_seed, first_seed + BATCH))
