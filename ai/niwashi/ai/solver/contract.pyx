"""The base of the exact solvers. `contract.pyi` says what each method promises."""


cdef class Solver:
    def __cinit__(self, FrozenState root not None, adviser, size_t memory, StopFlag stop):
        self.root, self.rules = root, root.rules
        self.table, self.stop = TranspositionTable(memory), stop or StopFlag()

    @staticmethod
    def likely_nodes(view, ignores_points):
        return 0

    @staticmethod
    def can_ignore_points(view):
        return False

    def allow(self, double seconds):
        self.deadline = now() + seconds

    def plan(self, move):
        return [move]
