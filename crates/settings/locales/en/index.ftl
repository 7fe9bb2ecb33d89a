## The worker

index-worker-cannot-start = The code index's process could not be started: { $cause }
    .hint = Try again, or run `loopbell-index --worker` to see why it stops. Searching with grep works meanwhile.
index-worker-no-command = loopbell starts this program by itself, for the code index.
    .hint = See `loopbell index --help`.
index-worker-unresponsive = The code index's process does not answer.
    .hint = Try again, or end the process `loopbell-index`. After an upgrade, restart loopbell and any MCP client. Searching with grep works meanwhile.
index-worker-crashes = The code index's process ended several times during this request.
    .hint = `loopbell index status` lists the files that failed. Searching with grep works meanwhile.
index-no-folder = { $path } is not a folder.
    .hint = Name the project's folder.
index-whole-home = { $path } holds all of your files, and is not one project.
    .hint = Run this in a project's folder. To index this one anyway, add `--root .`.
index-off = The code index is off for { $path }.
    .hint = Only the user can switch it on: in loopbell's settings, or with `loopbell index on` in that folder.
index-not-allowed = { $path } is out of reach for an agent that works in { $project }.
    .hint = An agent can search another project once the user has run `loopbell index on` and `loopbell index allow` there.
index-outside = { $path } is outside the project { $project }.
    .hint = Give a path inside it.
index-link-leads-out = { $path } is a symlink that leads out of the project, so it is not followed.
    .hint = Give the real path of the file.
index-secret = { $path } may hold secrets, so it is not read for an agent.
    .hint = Ask the user for what you need of it.
index-cancelled = The request was cancelled.
index-damaged = The code index is damaged: { $cause }
    .hint = Run `loopbell index off`, then `loopbell index on`.
index-unusable = The code index cannot use { $path }: { $cause }
    .hint = Check the free space and the permissions there.
index-backup-exists = { $path } is there already.
    .hint = Choose another folder.
mcp-failed = The MCP session failed: { $cause }
    .hint = `loopbell mcp` is for an MCP client to start.

## Results

tool-unknown = There is no tool { $tool }.
tool-bad-arguments = The arguments of { $tool } do not fit: { $cause }.
    .hint = See the tool's schema.
tool-needs = `{ $name }` is missing or empty.
    .hint = Give it, and try again.
tool-unknown-kind = "{ $kind }" is not a kind of symbol.
    .hint = The kinds are: { $kinds }.
tool-query-too-long = The query is longer than { $most } characters.
    .hint = A few words or a sentence work best.
tool-nothing = Nothing found. Ignored files, secrets and files that you may not read are left out.
tool-try-docs = Documentation has a search of its own: search_docs, or --docs.
tool-more = Cut short: there is more. Raise the limit, or ask for less.
tool-weaker = Cut short: weaker matches are left out.
tool-summary = About the file: { $text }
tool-similar-names = Similar names:
tool-folder-size = ({ $files ->
        [one] 1 file
       *[other] { $files } files
    })
tool-file-size = ({ $lines ->
        [one] 1 line
       *[other] { $lines } lines
    })
impact-not-found = The index has no symbol or file called { $name }.
    .hint = Look the name up with find_symbol, or `loopbell symbol`.
impact-definitions = Defined in:
impact-callers = Callers ({ $count }):
impact-callees = Callees ({ $count }):
impact-importers = Importers ({ $count }):
impact-tests = Tests affected ({ $count }):
impact-resolved = resolved
impact-by-name = by name only
impact-line = line { $line }
impact-via = depth { $depth } via { $via }
ast-unreadable = { $path } cannot be read: { $cause }
    .hint = A relative path starts at the working directory.
ast-no-file = { $path } is not a file.
    .hint = For a folder, use repo_structure, or `loopbell tree`.
ast-too-large = { $path } is larger than { $most } MiB, so it is not parsed.
    .hint = Read a part of it. The limit is the setting index.max_file_mib.
ast-no-language = { $path } is in no language that loopbell can parse.
    .hint = Read it as text. The languages are: { $languages }.
ast-unparsed = { $path } could not be parsed: { $cause }
    .hint = Read it as text.
ast-no-symbol = { $path } has no symbol { $name }.
    .hint = Its outline lists the names and kinds.
ast-symbol-is-test = { $name } in { $path } is a test, and tests are left out.
    .hint = Set includeTests, or --include-tests.
ast-no-line = `line` must be from 1 to { $last } in { $path }.
ast-no-symbols = No symbols.
ast-no-imports = No imports.
ast-top-level = That line is in no block.
ast-tests-left-out = Test symbols left out: { $count }. includeTests, or --include-tests, shows them.
ast-syntax-errors = Syntax errors: { $count }, near line { $lines }. The answer may be incomplete.
ast-same-name = Others of that name, which `line` chooses:
ast-exported = [exported]
ast-local = local
ast-external = external

## Upkeep

index-is-on = on
index-is-off = off
index-is-allowed = on the allowlist
index-state-unbuilt = not built
index-state-indexing = indexing
index-state-embedding = computing vectors
index-state-summarising = writing summaries
index-state-ready = ready
index-state-failed = failed
index-size = { $files ->
        [one] 1 file
       *[other] { $files } files
    }, { $chunks ->
        [one] 1 chunk
       *[other] { $chunks } chunks
    }, { $mib } MiB
index-languages = Languages: { $languages }
index-skipped = Skipped on purpose: { $count }
index-failures = Failed ({ $count }):
index-files = Indexed ({ $count }):
index-left-out = Left out ({ $count }):
index-allowlist = Other projects that an agent may search:
index-model = Model { $name }: { $state }
index-model-downloading = downloading
index-model-loading = loading
index-models-unready = The models are not ready yet, so these results rely on words. `loopbell index status --wait` follows their progress.
index-no-projects = No project has a code index. `loopbell index on` in a project's folder makes one.
index-off-note = An agent can use only `ast` here until the user runs `loopbell index on`.
index-now-on = The agent can now search this project. What it finds goes to the model's provider.
index-now-off = The code index of { $path } is off and deleted.
index-now-allowed = Agents in other projects may now search { $path }.
index-now-disallowed = Agents in other projects may no longer search { $path }.
index-backed-up = Backed up to { $path }
index-skip-binary = Binary
index-skip-generated = Generated
index-skip-minified = Minified
index-skip-secret = May hold secrets
index-skip-too-large = Larger than index.max_file_mib
index-skip-link = A symlink
index-skip-odd-name = Its name is not plain text
index-fail-crashed = It crashed the parser
index-fail-unreadable = Cannot be read: { $cause }
index-fail-unparsed = Cannot be parsed: { $cause }

## Help

help-search = Search a project's code, indexing it first if need be
help-search-docs = Search Markdown and design notes instead
help-symbol = Find where a symbol is defined
help-kind = Only this kind, such as function, method or class
help-impact = List the callers, callees, importers and tests of a symbol or a file
help-impact-file = The file that defines it, where several do
help-impact-depth = How many links to follow (2 by default)
help-tree = Map a project's folders, files and main symbols
help-tree-depth = How many levels (by default, as many as fit the limit)
help-limit = How many results
help-index-root = The project's folder (by default, the checkout that you are in)
help-ast = Read one file by its structure
help-ast-outline = List its symbols
help-ast-filter = Only these kinds, such as class,function
help-ast-extract = Print one symbol's source
help-ast-line = One of its lines, where symbols share a name
help-ast-signature = Only the declaration
help-ast-deps = List its imports
help-ast-scope = List the blocks around a line
help-ast-include-tests = Include tests
help-index = Switch a project's code index, and look after it
help-index-on = Index the project, and let its agent search it
help-index-off = Switch the index off, and delete it
help-index-status = Say what the index holds, and what failed
help-index-wait = Wait for indexing, downloads, vectors and summaries
help-index-list = List the indexed projects
help-index-files = List what is indexed, and what is left out and why
help-index-rescan = Read every file again
help-index-summaries = Rebuild the files' summaries
help-index-backup = Copy the index
help-index-backup-to = The folder to put the copy in
help-index-allow = Let agents in other projects search this one
help-index-disallow = Take the project off the allowlist
help-mcp = Serve the code tools to an MCP client, over standard input and output

## What the agent is told

agent-other-project = The folder of another project that index_status lists. Leave it out for this one.
agent-cut-short = Cut short: { $lines } more lines. Ask for less, or read those lines from the file.
agent-bridge-outdated = loopbell was updated while opencode was running.
    .hint = Ask the user to restart opencode, and use grep and read meanwhile.
agent-steer-rule = This project has an up-to-date code index. To find code, start with semantic_search (search_docs for documentation), find_symbol for a definition, and repo_structure for the layout. Use ast to outline a large file or extract one symbol in place of reading it whole, and analyze_impact before you change what others use. Keep grep and glob for exact text and known file names.
agent-steer-lsp = For exact references and types at a position, use the lsp tool.
agent-steer-grep = To explore, or to find a definition, semantic_search and find_symbol are quicker in this project. Use grep for exact text.
agent-steer-glob = To learn this project's layout, use repo_structure; to find code by what it does, semantic_search.
agent-steer-note = Note: if you are exploring, semantic_search, find_symbol and repo_structure give ranked answers in one call.
