"""The one kind of error that users are meant to see."""


class HemicycleError(ValueError):
    """Bad input or settings. The message names the place, the cause and a remedy.

    The command and the workflow print it without a traceback.
    """
