"""Which models there are, what they cost, and how one is called. Only `dave.calls` makes the calls."""

from dave.models.catalogue import Catalogue, load_catalogue
from dave.models.chat import CallFailed, Chat, Completion, Judgement, Message
from dave.models.embedded.status import ModelStatus
from dave.models.model import Model, Usage
from dave.models.providers import PROVIDERS

__all__ = [
    "PROVIDERS",
    "CallFailed",
    "Catalogue",
    "Chat",
    "Completion",
    "Judgement",
    "Message",
    "Model",
    "ModelStatus",
    "Usage",
    "load_catalogue",
]
