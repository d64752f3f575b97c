"""The one expected exception outside a command."""

BAD_SETTINGS = 2  # the exit code for what a restart cannot mend


class HostProblem(Exception):
    """Something for whoever runs Deft to put right, explained without a traceback."""

    def __init__(self, explanation: str, exit_code: int = 1) -> None:
        super().__init__(explanation)
        self.exit_code = exit_code
