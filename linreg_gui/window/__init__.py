"""The main window: panels, commands, playback and undo."""
