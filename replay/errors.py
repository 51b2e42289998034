"""Every error that hopreplay reports, and the exit code it leads to.

HopreplayError
├── InputError            2  bad usage or a bad file
├── InfrastructureError   3  no key, no engine, no connection
└── Inconclusive          4  nothing could be judged
    └── Skipped              the entry can't run this scenario
"""


class HopreplayError(Exception):
    exit_code: int


class InputError(HopreplayError):
    exit_code = 2


class InfrastructureError(HopreplayError):
    exit_code = 3


class Inconclusive(HopreplayError):
    exit_code = 4


class Skipped(Inconclusive):
    pass
