"""Bad input is a plain `ValueError`. This is the only other error that the package raises."""


class TooLarge(ValueError):
    """The work asked for is past a limit. The message says what to do instead."""
