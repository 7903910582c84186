"""The tensors of a net. `shape.pxd` draws its layers."""

from collections import namedtuple
from itertools import accumulate
from math import prod

Shape = namedtuple(
    "Shape", "features move_features clues tower hidden context", defaults=(TOWER_BLOCK, BLOCK, BLOCK), module=__name__
)


def tensor_shapes(shape, version=None):
    heads = 4 if version == "1" else HEADS  # files of that version have two more, which nothing reads
    return {
        "hidden.weight": (shape.hidden, shape.tower),
        "context.weight": (shape.context, shape.tower),
        "heads.weight": (heads, shape.hidden),
        "hidden.bias": (shape.hidden,),
        "context.bias": (shape.context,),
        "features": (shape.features, shape.tower),
        "move_features": (shape.move_features, shape.context),
        "heads.bias": (heads,),
        "clues": (shape.clues,),
    }


def shape_of(shapes):
    (features, tower), (move_features, context) = shapes["features"], shapes["move_features"]
    return Shape(features, move_features, *shapes["clues"], tower, *shapes["hidden.bias"], context)


def tensor_offsets(shape):
    layers = {"tower": (TOWER_BLOCK, MAX_TOWER), "hidden": (BLOCK, MAX_LAYER), "context": (BLOCK, MAX_LAYER)}
    for layer, (block, most) in layers.items():
        if getattr(shape, layer) not in range(block, most + 1, block):
            raise ValueError(f"the size of the {layer} layer is a multiple of {block}, up to {most}")
    shapes = tensor_shapes(shape)
    names = [name.replace(".", "_") for name in shapes]
    return dict(zip([*names, "end"], accumulate(map(prod, shapes.values()), initial=0)))
