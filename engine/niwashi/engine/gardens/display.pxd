# The cards on offer from one deck, held in one word so that taking one needs no loop.
from libc.stdint cimport uint8_t, uint64_t

from niwashi.engine.core.bits cimport bit, lowest_bit
from niwashi.engine.gardens.pieces cimport CARD_BITS, Card

cdef enum:
    SLOT_BITS = 16
    CARD_MASK = 0xFFF


cdef struct Display:
    uint64_t slots  # one for each different card, ascending from the lowest bits: copies << CARD_BITS | card
    uint8_t slot_count


cdef inline Card card_in(const Display* display, int slot) noexcept nogil:
    return (display.slots >> slot * SLOT_BITS) & CARD_MASK


cdef inline int copies_in(const Display* display, int slot) noexcept nogil:
    return (display.slots >> (slot * SLOT_BITS + CARD_BITS)) & 15


cdef inline int slot_of(const Display* display, Card card) noexcept nogil:
    """The card is in the display. Its slot is the first to borrow when 1 is taken from every slot's difference."""
    cdef uint64_t ones = 0x0001000100010001ULL
    cdef uint64_t differences = (display.slots & CARD_MASK * ones) ^ card * ones
    return <unsigned>lowest_bit((differences - ones) & ones << (SLOT_BITS - 1)) // SLOT_BITS


cdef inline int add_copy(Display* display, Card card) noexcept nogil:
    """Add a card that is no less than any other there, and return how many copies of it there are now."""
    if display.slot_count == 0 or card_in(display, display.slot_count - 1) != card:
        display.slots |= <uint64_t>card << display.slot_count * SLOT_BITS
        display.slot_count += 1
    display.slots += bit((display.slot_count - 1) * SLOT_BITS + CARD_BITS)
    return copies_in(display, display.slot_count - 1)


cdef inline int remove_copy(Display* display, Card card) noexcept nogil:
    """Remove a card that is there, and return how many copies of it there were."""
    cdef int slot = slot_of(display, card), copies = copies_in(display, slot)
    cdef uint64_t earlier = bit(slot * SLOT_BITS) - 1
    if copies > 1:
        display.slots -= bit(slot * SLOT_BITS + CARD_BITS)
    else:
        display.slots = display.slots & earlier | (display.slots >> SLOT_BITS) & ~earlier
        display.slot_count -= 1
    return copies
