# `SearchParameters` as plain data. `parameters.py` explains each field.
cdef struct Tuning:
    int turns
    int extra_turns
    float deepening_start
    bint to_chance
    float later_weight
    int narrowest_sweep
    float breadth
    float prior_slope
    float prior_visits
    float lookahead
    int lookahead_moves
    int lookahead_worlds
    bint tree
    int first_edges
    float forgiveness
    float opponent_temperature
    bint opponent_nodes
    float exploration
    float prior_temperature
    float node_prior_visits
    float luck_share
    bint reads_table
    bint reads_rivals
