"""Every error that hopreplay reports, and the exit code it leads to.

HopreplayError
├── InputError            2  bad usage or a bad file
│   └── OverLimit            more than `limits` allows
├── InfrastructureError   3  no key, no engine, no connection
└── Inconclusive          4  nothing could be judged
    └── Skipped              the entry can't run this scenario
        └── NoCassette       it could, if it had been recorded
"""


class HopreplayError(Exception):
    exit_code: int


class InputError(HopreplayError):
    exit_code = 2


class OverLimit(InputError):
    pass


class InfrastructureError(HopreplayError):
    exit_code = 3

    @classmethod
    def of(cls, error: OSError) -> "InfrastructureError":
        """For what can strike at any step: a full disk, a read-only folder, no more open files."""
        where = f" ({error.filename})" if error.filename else ""
        return cls(f"the system refused: {error.strerror or error}{where}")


class Inconclusive(HopreplayError):
    exit_code = 4


class Skipped(Inconclusive):
    pass


class NoCassette(Skipped):
    pass
