manage-title = Manage opencode
manage-project = Project
manage-this-project = This project
manage-all-projects = All projects
manage-built-in = From opencode and its plugins
manage-refresh = Refresh

manage-mcp = MCP servers
manage-mcp-about = Programs and services that give the agent more tools.
manage-mcp-add = Add a server
manage-agents = Agents
manage-agents-about = Each has its own prompt, model and permissions.
manage-agents-add = Add an agent
manage-skills = Skills
manage-skills-about = Instructions that the agent loads when a task calls for them.
manage-skills-add = Add a skill
manage-commands = Commands
manage-commands-about = Saved prompts. Type / and the name to send one.
manage-commands-add = Add a command
manage-empty = None yet
manage-empty-hint = Add one for all projects, or for one alone.

manage-connected = Connected
manage-connecting = Connecting
manage-off = Off
manage-sign-in = Needs sign-in
manage-sign-in-hint = Sign in from a terminal: opencode mcp auth { $name }
manage-not-loaded = Not loaded
manage-overridden = Overridden
manage-at-start = opencode is not running. It reads these files when it starts.
manage-after-turn = opencode takes up your change when its running turns end.
manage-after-restart = An opencode that you started takes up your change when you restart it.

manage-use = Use { $name }
manage-edit = Edit { $name }
manage-tools = Tools
manage-tools-of = Tools of { $name }
manage-tools-hint = Starts or calls the server to ask it
manage-tools-asking = Asking the server…
manage-tools-none = It has no tools.

manage-name = Name
manage-scope = For
manage-only = Only { $name }
manage-type = Type
manage-local = Local program
manage-remote = Remote service
manage-command = Command
manage-url = Address
manage-variables = Variables
manage-variables-add = Add a variable
manage-headers = Headers
manage-headers-add = Add a header
manage-value-of = Value of { $name }
manage-secrets-hint = Saved secrets show as { "{hidden:1}" } and keep their value. To keep one out of the file, write { "{env:NAME}" }.
manage-text = Text
manage-text-hint = Settings go between the dashes, and the instructions below them.
manage-command-hint = The prompt goes below the dashes. $ARGUMENTS stands for what is typed after the name.
manage-prompt-hint = This is its prompt. Its other settings stay as they are in the file.
manage-save = Save
manage-cancel = Cancel
manage-load-again = Discard mine and load it

manage-edits = Past edits
manage-edits-about = What was changed in opencode's files through loopbell.
manage-edits-newest = Newest first
manage-edits-none = Nothing has been changed yet
manage-added = Added { $name }.
manage-edited = Edited { $name }.
manage-switched-on = Switched on { $name }.
manage-switched-off = Switched off { $name }.
manage-removed = Removed { $name }.
manage-undone = Undid an edit of { $name }.
manage-undo = Undo
manage-undo-of = Undo: { $edit }

manage-opencode-about = The program, what runs now, and the providers that it can use.
manage-program = Program
manage-servers = Running
manage-none-runs = opencode is not running.
manage-start = Start
manage-own = loopbell's server
manage-service = Shared service
manage-terminal = Terminal
manage-other = Server
manage-process = process { $id }
manage-no-answer = Not answering
manage-turns =
    { $count ->
        [0] Idle
        [one] 1 turn running
       *[other] { $count } turns running
    }
manage-restart = Restart
manage-restart-of = Restart: { $name }
manage-restart-anyway = Restart anyway
manage-is-shared = Your terminals use this service too.
manage-may-stop = It does not answer, so a restart may stop a turn.
manage-would-stop =
    { $count ->
        [one] A restart stops the running turn.
       *[other] A restart stops the { $count } running turns.
    }
manage-providers = Providers
manage-models =
    { $count ->
        [0] No models
        [one] 1 model
       *[other] { $count } models
    }
manage-providers-none = No provider is set up. Run `opencode auth login` in a terminal.
manage-providers-unknown = They are listed once opencode runs.
