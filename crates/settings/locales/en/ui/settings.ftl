## Set-up

setup-opencode = opencode
setup-version = Version { $version }
setup-not-found = opencode was not found on this computer.
setup-install-with = Install it with one of these commands:
setup-check-again = Check again
setup-bridge = Bridge
setup-absent = Not installed
setup-absent-hint = A small opencode plugin that lets you answer asks, see diffs, roll back edits and send prompts from here.
setup-install = Install the bridge
setup-will-write = Installing writes these files:
setup-wrote = Its files:
setup-removed = Removed, or put back as they were:
setup-waiting = Waiting for opencode
setup-waiting-hint = The bridge is installed. Start opencode, or restart it if it is already running.
setup-connected = Connected
setup-connected-hint = A running opencode has answered through the bridge.
setup-edits = Edits
setup-ask-first =
    In all projects, each edit waits until you allow it.{ $bridge ->
        [absent] {" "}This needs the bridge.
       *[other] {""}
    }
setup-alerts = Alerts
setup-sound = Play a sound
setup-sound-hint = Each notification comes with a sound.
setup-overlay = Progress overlay
setup-overlay-hint = A small window in a corner shows the agent's steps. It never takes the focus.
setup-hotkey = Hotkey
setup-hotkey-hint = opens a prompt with the text that you have selected.
setup-hotkey-off = Switched off. Set one in the settings file, or bind “loopbell show prompt” to a key.
setup-desktop = Desktop
setup-settings = Settings file
