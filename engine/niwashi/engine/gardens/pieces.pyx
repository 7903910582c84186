"""Every set of features that a card can show, and what trees score, as tables."""

from itertools import combinations_with_replacement


# These are functions because Cython 3.3 miscounts references to None in a module's own nested comprehensions.
def _feature_sets():
    return sorted([
        features
        for size in range(MAX_CARD_FEATURES + 1)
        for features in combinations_with_replacement(range(FEATURES), size)
        if max(features.count(FOUNTAIN), features.count(BENCH), features.count(STREAM)) <= 1
    ])


def _tallies(feature_sets):
    return [sum([1 << 8 * feature for feature in features]) for features in feature_sets]


FEATURE_SETS = tuple(_feature_sets())
TALLIES[:] = _tallies(FEATURE_SETS)
SERIES_POINTS[:] = (0, 1, 3, 6) + (10,) * 28
