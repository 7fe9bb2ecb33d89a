## The Code index page of the settings window

settings-index = Code index
setting-index-projects = Projects
setting-index-projects-hint = The agent can search those that are on. What it finds goes to its model's provider.
setting-index-allowed = Searchable from other projects
setting-index-allowed-hint = An agent may search these from any project. Only you can add to them.
setting-index-steer = Point the agent to the index
setting-index-steer-hint = A short rule, and a note after an exploratory grep or glob.
setting-index-embeddings = Search by meaning too
setting-index-embeddings-hint = Helps when a query has none of the code's words. The model is downloaded once and runs here.
setting-index-embedding-model = Embedding model
setting-index-model-hint = A BERT model's name on Hugging Face, or its folder.
setting-index-rerank = Re-rank the best results
setting-index-rerank-hint = A second model reads them beside the query. Searches take longer.
setting-index-rerank-model = Re-ranking model
setting-index-summary-url = Server that writes summaries
setting-index-summary-url-hint = An OpenAI-compatible one, such as http://127.0.0.1:11434/v1. It is sent your code.
setting-index-summary-model = Its model
setting-index-max-file = Leave out files larger than
setting-index-idle-stop = Stop the index's process after
setting-index-idle-stop-hint = It ends after this long without work, and starts again when needed.
setting-index-otlp = OTLP collector
setting-index-otlp-hint = Such as http://127.0.0.1:4318. It gets each tool's duration.
index-no-server = None

index-switch = Index
index-of = Code index of { $name }
index-indexing = Indexing
index-embedding = Embedding
index-summarising = Writing summaries
index-progress = { $work }: { $done } of { $total }
index-unbuilt = Built at the first search
index-failed = Failed
index-failed-files = { $count } failed
index-size =
    { $count ->
        [one] One file, { $size }
       *[other] { $count } files, { $size }
    }
index-details = Details
index-details-of = Details of { $name }
index-command-line-only = You searched this project on the command line. The agent cannot until you switch it on.
index-rescan = Rescan
index-rescan-begun = Every file is read again.
index-summaries = Rebuild summaries
index-summaries-begun = Every summary is made again.
index-back-up = Back up
index-backed-up = Backed up to { $path }
index-delete = Delete the index
index-filter = Filter files
index-files = Files
index-left-out = Left out ({ $count })
index-indexed = Indexed ({ $count })
index-more-files = { $count } more. Type a filter to find one.
index-allow = Let other projects search { $name }
index-none-to-allow = Switch on a project's index first.
index-model-ready = Using { $name }
index-model-downloading = Downloading: { $done } of { $total }
index-model-fetching = Starting the download…
index-model-loading = Loading…
