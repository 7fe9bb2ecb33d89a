# The tray.
