"""The tensors of a net. `shape.pxd` draws its layers."""


def tensor_shapes(int features, int move_features, int clues):
    return {
        "hidden.weight": (HIDDEN, WIDTH),
        "context.weight": (CONTEXT, WIDTH),
        "heads.weight": (HEADS, HIDDEN),
        "hidden.bias": (HIDDEN,),
        "context.bias": (CONTEXT,),
        "features": (features, WIDTH),
        "move_features": (move_features, CONTEXT),
        "heads.bias": (HEADS,),
        "clues": (clues,),
    }
