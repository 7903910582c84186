# `Style` as plain data. `style.py` explains each field.
cdef struct Tuning:
    float turns
    float turns_per_doubling
    float deepening_start
    int leaf_turns
    float later_weight
    int narrowest_sweep
    float breadth
    float prior_slope
    float prior_visits
    bint tree
    bint opponent_nodes
    float exploration
    float prior_temperature
    float untried_penalty
    float luck_share
    bint reads_table
