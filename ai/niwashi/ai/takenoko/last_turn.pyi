from niwashi.ai.solver.contract import Solver

class LastTurn(Solver):
    """For the turn that ends a game of Takenoko, with its draws."""
