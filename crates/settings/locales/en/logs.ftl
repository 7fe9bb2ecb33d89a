## Help

logs-help = Show opencode's log in readable form, and follow it
logs-help-file = The log to read, if not opencode's own
logs-help-lines = Start with the last N matching entries; 0 for new ones only [default: 50, or all with --no-follow]
logs-help-no-follow = Print and exit
logs-help-dir = Only this folder and those below it [default: the git root, or else the current folder]
logs-help-all = Every project, and entries whose project is unknown
logs-help-exclude = Hide these, with commas between: tags, eval, ask, reply, or a permission such as bash or PERM:read
logs-help-raw = Also print the original lines, or only those of these tags
logs-help-after = Tags: { $tags }

## Notes on standard error

logs-file = Following { $path }
logs-folder = Showing { $path } and the folders below it; --all shows every project
logs-every-project = Showing every project
logs-legend = Tags: { $tags }
logs-marks = ! marks a warning or an error, and [?] an entry whose project the log does not tell
logs-excluded = Hiding { $items }
logs-raw = With the original lines of { $tags }
logs-not-yet = { $path } does not exist yet.
logs-none-here = No entries for { $path }; --all shows every project.
logs-custom-permission = opencode has no permission "{ $name }" of its own; it matches only a plugin's or an MCP server's tool.

## Problems

logs-cannot-read = Cannot read the log { $path }: { $cause }
    .hint = Check the path, and that you may read the file.
logs-not-a-file = { $path } is not a regular file.
    .hint = Name the log file itself. Save piped text to a file first.
logs-cannot-print = Cannot write the entries: { $cause }
    .hint = Check where the output goes.
logs-one-file = Only one log is read at a time, so "{ $word }" is one too many.
    .hint = Write a list with commas and no spaces, or put it in quotes.
logs-unknown-tag = "{ $item }" is not a tag.
    .hint = The tags are { $tags }.
logs-unknown-item = "{ $item }" is not a tag, a kind of PERM line or one of opencode's permissions.
    .hint = Use eval, ask, reply, a permission such as bash, PERM:NAME for a plugin's or an MCP server's tool, or a tag: { $tags }.
logs-bad-cursor = That cursor did not come from this log.
    .hint = Ask again without one.
