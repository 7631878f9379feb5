"""The only route to a provider: switch, key, caps, deadline and fallback."""

from dave.calls.calls import Calls
from dave.calls.route import Route

__all__ = ["Calls", "Route"]
