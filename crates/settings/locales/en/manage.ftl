## `loopbell opencode`

manage-help = Show or restart opencode, and manage its MCP servers, agents, skills and commands
manage-help-dir = The project's folder [default: the entries for all projects]
manage-help-list = List MCP servers, agents, skills and commands, with their status
manage-help-view = Print one entry, without its secrets
manage-help-add = Add an MCP server, an agent, a skill or a command
manage-help-edit = Change an entry
manage-help-body = A server takes a command with --env, or --url with --header. The others take their text on standard input.
manage-help-remove = Remove an entry
manage-help-switch = Switch an MCP server on or off
manage-help-tools = Start or call an MCP server, and list its tools
manage-help-edits = List the edits that can be undone
manage-help-undo = Undo an edit, by default the latest
manage-help-restart = Restart the opencode that loopbell started, or start one
manage-help-service = Restart opencode 2's shared service, which terminals use too
manage-help-interrupt = Stop the turns that are running
manage-help-file = The file that holds it, where several have that name
manage-help-revision = Refuse if it has changed since `view --json` gave this
manage-help-url = The address of a remote server
manage-help-header = Set a header
manage-help-env = Set a variable
manage-help-unset = Remove a header or a variable
manage-help-command = The program of a local server, and its arguments

manage-added = Added { $name } in { $path }.
manage-edited = Edited { $name } in { $path }.
manage-switched-on = Switched on { $name } in { $path }.
manage-switched-off = Switched off { $name } in { $path }.
manage-removed = Removed { $name } from { $path }.
manage-undone = Undid an edit of { $name } in { $path }.
manage-undo-with = To undo it: loopbell opencode undo { $id }
manage-unchanged = It is so already.
manage-at-start = No opencode runs. It reads these files when it starts.
manage-after-turn = opencode takes up the change when its running turns end.
manage-after-restart = An opencode that you started takes up the change when you restart it.
manage-restarted = opencode has started.
manage-none = None.
manage-none-runs = No opencode runs.
manage-scope-project = project
manage-scope-global = global
manage-status-ready = ready
manage-status-connecting = connecting
manage-status-off = off
manage-status-sign-in = needs sign-in
manage-status-not-loaded = not loaded
manage-status-overridden = overridden
manage-role-own = loopbell's server
manage-role-service = Shared service
manage-role-terminal = Terminal
manage-role-other = Server
manage-no-answer = not answering
manage-turns =
    { $count ->
        [0] idle
        [one] 1 turn running
       *[other] { $count } turns running
    }
manage-provider =
    Provider { $name }: { $count ->
        [one] 1 model
       *[other] { $count } models
    }
manage-provider-off = Provider { $name }: off

## Problems

manage-flags-misplaced = Those flags do not fit this entry.
manage-unknown = There is no such entry called { $name } here.
    .hint = A project's entries need --dir, and the global ones go without it. See `loopbell opencode list`.
manage-changed = This entry has changed in { $path } since it was read, so nothing was overwritten.
    .hint = Load it again, and repeat your change.
manage-exists = { $path } has an entry of that name already.
    .hint = Choose another name, or edit that one.
manage-bad-name = That name cannot be used.
    .hint = Use up to 64 letters, digits, hyphens, underscores and dots, and start with a letter or a digit. Names such as "aux" and "servers" are reserved.
manage-bad-skill-name = That name cannot be used for a skill.
    .hint = Use up to 64 lower-case letters, digits and hyphens.
manage-no-command = The server has no command.
    .hint = Give the program that starts it, or an address.
manage-bad-url = That is no address of a server.
    .hint = Give one that starts with https:// or http://.
manage-no-text = The text is empty.
    .hint = Write what the model is to be told.
manage-bad-pair = A header or a variable has no proper name, or is there twice.
    .hint = Give each one name, with no spaces, and a value.
manage-bad-field = In the front matter, "{ $key }" is missing or has a value that opencode refuses.
    .hint = Correct it and save again. A skill needs a description, and the name of its folder as "name".
manage-bad-front-matter = Line { $line } has a mistake in the front matter.
    .hint = It must be YAML of at most 32 KiB, between two lines of three hyphens.
manage-unknown-secret = A "hidden" placeholder stands for no secret of this entry.
    .hint = Type the value in its place.
manage-missing-file = The entry names { $path }, which cannot be read.
    .hint = Create that file first, since opencode does not start without it.
manage-too-large = { $path } is too large for loopbell to edit.
    .hint = A file may hold { $mib } MiB. Edit it by hand.
manage-left-out = Its entries are left out here.
manage-not-here = { $path } is not on this machine.
    .hint = Manage that project where it runs.
manage-folder-skipped = opencode 2 reads the folder in OPENCODE_CONFIG_DIR instead. Move the entry there.
manage-nothing-to-undo = There is no such edit to undo.
    .hint = See `loopbell opencode edits`.
manage-probe-no-answer = { $name } gave no list of tools.
    .hint = Check its command or address, and try again.
manage-probe-sign-in = { $name } lists its tools only after a sign-in.
    .hint = Check its key. A sign-in made through opencode stays with opencode, so loopbell cannot list those tools.
manage-probe-failed = { $name } failed: { $cause }
    .hint = Check its command or address, and try again.
manage-service-is-shared = opencode's shared service runs, and terminals use it too.
    .hint = To restart it, run `loopbell opencode restart --service`.
manage-other-version = loopbell would start opencode { $version }, which is not that server's version.
    .hint = Restart the server yourself, or choose another opencode in the settings.
manage-turns-run =
    { $count ->
        [one] A turn is running, and a restart would stop it.
       *[other] { $count } turns are running, and a restart would stop them.
    }
    .hint = Wait for the end, or add --interrupt.
manage-turns-unknown = opencode does not say whether a turn is running.
    .hint = To restart it all the same, add --interrupt.
