"""The `linreg-gui` command."""

from linreg_gui.cli.subcommands import main

__all__ = ["main"]
