# The net's layers, which inference and the learner share.
#
#   the table's features + a seat's -> tower -> hidden -> the seat's heads
#                                        |
#               for the mover only       +-> context . a move's features -> the move's logit
#
# Every activation is clipped to the range from 0 to CEILING; the context is linear. A file gives the layers' sizes.
cpdef enum:
    CEILING = 4
    WEIGHT_LIMIT = 2  # so that the dot product of a block fits in 32 bits
    CLUE_LIMIT = 8
    FRACTION_BITS = 10
    ONE = 1 << FRACTION_BITS  # in the fixed point of files and of inference
    POINTS_UNIT = 16

# A layer is made of whole blocks, whose loops the compiler unrolls.
cpdef enum:
    TOWER_BLOCK = 128
    MAX_TOWER = 512
    BLOCK = 32  # of the hidden layer and the context
    MAX_LAYER = 128

cpdef enum:
    STRENGTH  # a softmax over the seats' gives their shares of the win
    POINTS_TO_COME
    HEADS


cdef struct Sizes:
    Py_ssize_t features, move_features, clues, tower, hidden, context


# Where each tensor of `tensor_shapes` starts in a flat vector.
cdef struct Offsets:
    Py_ssize_t hidden_weight, context_weight, heads_weight, hidden_bias, context_bias
    Py_ssize_t features, move_features, heads_bias, clues, end
