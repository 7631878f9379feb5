"""How a cartridge says no, and how it fails."""


class CartridgeError(Exception):
    """A cartridge could not be built or loaded, broke the ABI, or trapped. A game that trapped is closed."""


class DamagedSave(CartridgeError):
    """The cartridge would not load these bytes. The game is as it was."""


class Refused(Exception):
    """The game turned down a start, an input or an offer, and nothing changed.

    `reason` is one of the cartridge's own refusals, or `unknown_name` or `bad_argument` from the bridge.
    """

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(f"{reason}: {detail}" if detail else reason)
        self.reason = reason
