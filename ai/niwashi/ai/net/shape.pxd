# The net's layers, which inference and the learner share.
#
#   the table's features + a seat's -> tower (WIDTH) -> hidden (HIDDEN) -> the seat's heads
#                                            |
#                   for the mover only       +-> context (CONTEXT) . a move's features -> the move's logit
#
# Every activation is clipped to the range from 0 to CEILING; the context is linear.
cpdef enum:
    WIDTH = 128
    HIDDEN = 32
    CONTEXT = 32
    CEILING = 4
    WEIGHT_LIMIT = 2  # so no dot product overflows. A tower's sums could wrap, but training keeps them far smaller
    POINTS_UNIT = 16

cpdef enum:
    STRENGTH  # a softmax over the seats' gives their shares of the win
    POINTS_TO_COME
    # These two are estimates from the seat's own view. Self-play chooses by them, so that it can't peek.
    OWN_WIN_LOGIT
    LEAD_TO_COME
    HEADS


# Where each tensor lies in a flat vector of floats, which has the order of `tensor_shapes`.
cdef struct Tensors:
    float* hidden
    float* context
    float* heads
    float* hidden_bias
    float* context_bias
    float* features
    float* move_features
    float* head_bias
    float* clues


cdef inline Tensors locate_tensors(const float* parameters, int features, int move_features) noexcept nogil:
    cdef Tensors tensors
    tensors.hidden = <float*>parameters
    tensors.context = tensors.hidden + HIDDEN * WIDTH
    tensors.heads = tensors.context + CONTEXT * WIDTH
    tensors.hidden_bias = tensors.heads + HEADS * HIDDEN
    tensors.context_bias = tensors.hidden_bias + HIDDEN
    tensors.features = tensors.context_bias + CONTEXT
    tensors.move_features = tensors.features + features * WIDTH
    tensors.head_bias = tensors.move_features + move_features * CONTEXT
    tensors.clues = tensors.head_bias + HEADS
    return tensors
