"""hopreplay: find the hop that loses a reasoning model's state.

The names in `__all__` are the whole public Python API. Every submodule is private.
"""

from replay._harden import harden
from replay._probe import probe

__all__ = [
    "CheckFinding",
    "CheckResult",
    "Guard",
    "GuardedRequest",
    "__version__",
    "check",
    "harden",
    "probe",
]
__version__ = "0.3.0"

TYPE_CHECKING = False  # importing `typing` would take longer than all the rest
if TYPE_CHECKING:
    from replay._check import CheckFinding, CheckResult, check
    from replay.guard.guard import Guard, GuardedRequest
else:

    def __getattr__(name: str) -> object:
        """Load the analysis on first use, since apps import this package only for `probe`."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        module = "guard.guard" if name.startswith("Guard") else "_check"
        return getattr(import_module(f"replay.{module}"), name)
