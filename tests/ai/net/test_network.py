import numpy as np
import pytest

from niwashi.ai.net.network import Network
from niwashi.ai.net.shape import tensor_shapes

SIZES = 50, 7, 3
ONE = 1024


def random_tensors(spread):
    generator = np.random.default_rng(1)
    return {
        name: generator.normal(0, spread, shape).clip(-2, 2).astype(np.float32)
        for name, shape in tensor_shapes(*SIZES).items()
    }


def flat(tensors):
    return np.concatenate([tensor.ravel() for tensor in tensors.values()])


@pytest.mark.parametrize("spread", [0.1, 0.6])
def test_whichever_instructions_this_machine_uses_give_the_exact_integer_result(spread):
    tensors = {name: np.round(tensor * ONE) / ONE for name, tensor in random_tensors(spread).items()}
    fixed = {name: (tensor * ONE).astype(np.int64) for name, tensor in tensors.items()}
    features = np.random.default_rng(2).integers(0, SIZES[0], 37).astype(np.uint16)
    tower = fixed["features"][features].sum(axis=0).clip(0, 4 * ONE)
    hidden = ((fixed["hidden.weight"] @ tower + ONE // 2) // ONE + fixed["hidden.bias"]).clip(0, 4 * ONE)
    heads = (fixed["heads.weight"] @ hidden + fixed["heads.bias"] * ONE).astype(np.float32) / ONE**2
    assert Network(flat(tensors), *SIZES).heads(features) == heads.tolist()


@pytest.mark.parametrize("weight", [np.nan, np.inf, 2.5])
def test_a_weight_that_could_overflow_is_refused(weight):
    parameters = flat(random_tensors(0.1))
    parameters[100] = weight
    with pytest.raises(ValueError, match="out of range"):
        Network(parameters, *SIZES)
