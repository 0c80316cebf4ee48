class UsageError(Exception):
    """Something the user can put right: shown as one message, without a traceback."""
