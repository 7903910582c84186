import numpy as np
import pytest

from niwashi.ai.net.network import Network, fixed_point
from niwashi.ai.net.shape import ONE, WEIGHT_LIMIT, Shape, tensor_offsets, tensor_shapes

SMALLEST, LARGEST = Shape(50, 7, 3), Shape(50, 7, 3, 512, 128, 128)


def random_tensors(shape, spread):
    generator = np.random.default_rng(1)
    return {
        name: (generator.normal(0, spread, sizes).clip(-WEIGHT_LIMIT, WEIGHT_LIMIT) * ONE).astype(np.int64)
        for name, sizes in tensor_shapes(shape).items()
    }


def flat(tensors):
    return np.concatenate([tensor.ravel() for tensor in tensors.values()]).astype(np.int16)


def exact_outputs(tensors, features, move_features):
    """In 64 bits, where nothing overflows."""

    def layer(name, tower):
        blocks = (tensors[f"{name}.weight"] * tower).reshape(-1, len(tower) // 128, 128).sum(axis=2)
        return ((blocks + ONE // 2) // ONE).sum(axis=1) + tensors[f"{name}.bias"]

    tower = tensors["features"][features].sum(axis=0).clip(0, 4 * ONE)
    heads = tensors["heads.weight"] @ layer("hidden", tower).clip(0, 4 * ONE) + tensors["heads.bias"] * ONE
    move = tensors["move_features"][move_features].sum(axis=0).clip(0, 4 * ONE)
    logit = move @ layer("context", tower).clip(-8 * ONE, 8 * ONE)
    return (heads.astype(np.float32) / ONE**2).tolist(), float(np.float32(logit) / ONE**2)


def assert_exact(tensors, shape, count):
    generator = np.random.default_rng(2)
    features = generator.integers(0, shape.features, count).astype(np.uint16)
    move_features = generator.integers(0, shape.move_features, count // 8).astype(np.uint16)
    outputs = Network(flat(tensors), shape).outputs(features, move_features)
    assert outputs == exact_outputs(tensors, features, move_features)


@pytest.mark.parametrize("shape", [SMALLEST, Shape(50, 7, 3, 256, 64, 32), LARGEST])
@pytest.mark.parametrize("spread", [0.1, 0.6])
def test_whichever_instructions_this_machine_uses_give_the_exact_integer_result(shape, spread):
    assert_exact(random_tensors(shape, spread), shape, 37)


@pytest.mark.parametrize("shape", [SMALLEST, LARGEST])
@pytest.mark.parametrize("rows", [1, -1])
@pytest.mark.parametrize("layers", [1, -1])
def test_the_largest_weights_that_a_file_may_have_overflow_no_sum(shape, rows, layers):
    tensors = {
        name: np.full(sizes, WEIGHT_LIMIT * ONE * (rows if name.endswith("features") else layers))
        for name, sizes in tensor_shapes(shape).items()
    }
    assert_exact(tensors, shape, 256)


@pytest.mark.parametrize("weight", [WEIGHT_LIMIT * ONE + 1, -(2**15)])
def test_a_weight_past_the_limit_is_refused(weight):
    parameters = flat(random_tensors(SMALLEST, 0.1))
    parameters[100] = weight
    with pytest.raises(ValueError, match="out of range"):
        Network(parameters, SMALLEST)


@pytest.mark.parametrize("weight", [np.nan, np.inf, 9])
def test_a_float_that_has_no_fixed_point_is_refused(weight):
    with pytest.raises(ValueError, match="out of range"):
        fixed_point(np.array([0.5, weight], np.float32))


@pytest.mark.parametrize("layers", [(100, 32, 32), (640, 32, 32), (128, 0, 32), (128, 32, 160)])
def test_a_layer_is_made_of_whole_blocks_up_to_a_limit(layers):
    with pytest.raises(ValueError, match="is a multiple of"):
        tensor_offsets(Shape(50, 7, 3, *layers))
