import pytest

from game.ai import is_compiled
from tests.support.fingerprints import FILES, fingerprint
from tests.support.programs import IS_LINUX_CI


@pytest.mark.skipif(not (is_compiled() or IS_LINUX_CI), reason="the searches are not compiled")
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_at_equal_budgets_a_search_visits_the_same_nodes_compiled_or_not(file):
    assert fingerprint(file, plain=False) == fingerprint(file, plain=True)
