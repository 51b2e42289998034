"""hopreplay: find the hop that loses a reasoning model's state.

The names in `__all__` are the whole public Python API. Every submodule is private.
"""

from replay._harden import harden
from replay._probe import probe

__all__ = ["__version__", "harden", "probe"]
__version__ = "0.1.0"
