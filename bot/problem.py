"""The one expected exception outside a command."""


class HostProblem(Exception):
    """Something for whoever runs Deft to put right, explained without a traceback."""

    def __init__(self, explanation: str, exit_code: int = 1) -> None:
        super().__init__(explanation)
        self.exit_code = exit_code
