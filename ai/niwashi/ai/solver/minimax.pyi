from niwashi.ai.solver.contract import Solver

class Minimax(Solver):
    """For any game, once no chance event and no secret can affect the rest of it."""
