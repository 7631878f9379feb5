"""Players and what is theirs: credits, preferences, passwords, tokens and own keys."""

from dave.accounts.accounts import Accounts, Preferences, UsageItem, UsagePage
from dave.accounts.keys import Keys, OwnKey, Rotation
from dave.accounts.tokens import IssuedToken, TokenInfo
from dave.store.accounts import Account

__all__ = [
    "Account",
    "Accounts",
    "IssuedToken",
    "Keys",
    "OwnKey",
    "Preferences",
    "Rotation",
    "TokenInfo",
    "UsageItem",
    "UsagePage",
]
