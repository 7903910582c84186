"""A quick measure of a net while it learns: its policy, with no search, against another evaluator's."""

from libc.stdint cimport uint64_t

from niwashi.ai.evaluation.evaluator cimport Evaluator, Value, judge
from niwashi.ai.evaluation.guide cimport Guide
from niwashi.ai.search.playout cimport policy_move, roll
from niwashi.engine.core.contract cimport CHANCE, NOBODY, State
from niwashi.engine.core.frozen cimport FrozenState


def sit_exam(
    FrozenState opening not None, Evaluator pupil not None, Evaluator examiner not None, Guide guide not None,
    int games, uint64_t seed,
):
    cdef State world
    cdef Value value
    cdef double wins = 0, points = 0
    cdef int game, seat, players = opening.players
    pupil.rules = examiner.rules = guide.rules = opening.rules
    with nogil:
        for game in range(games):
            world, seat = opening.data, game % players
            while world.header.actor != NOBODY:
                if world.header.actor == CHANCE:
                    roll(guide.rules, &world, seed, game // players)
                elif world.header.actor == seat:
                    guide.rules.play(&world, policy_move(guide, pupil, &world, seed + game))
                else:
                    guide.rules.play(&world, policy_move(guide, examiner, &world, seed + game))
            judge(pupil, &world, &value)
            wins += value.wins[seat]
            points += value.points[seat]
    return wins / games, points / games
