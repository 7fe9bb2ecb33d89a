## The prompt window

prompt-box = Prompt
prompt-placeholder = Tell the agent what to do…
prompt-placeholder-selection = What should the agent do with the selection?
prompt-send = Send
prompt-sending = Sending…
prompt-new-line = New line
prompt-target = Where the prompt goes
prompt-targets = Sessions and projects
prompt-change = Change
prompt-choose = Choose
prompt-new-session = New session in { $project }
prompt-session-id = Session { $id }
prompt-no-target = No session to send to
prompt-none-active = No session is active. Choose one, or a project for a new one.
prompt-not-running = No opencode is running.
prompt-needs-bridge = No opencode can be reached. Start it in your project; the bridge lets any of its sessions take prompts.
prompt-busy = This session is working. Your prompt arrives after its current step.
prompt-waiting = This session is waiting on an ask. Your prompt arrives after that is answered.
prompt-gone = This session's opencode has exited. Choose another session.
prompt-too-long = A prompt and its selection can hold { $limit } MiB together. Shorten it, or remove the selection.
prompt-selection = Selection
prompt-selection-remove = Remove the selection
prompt-selection-size =
    { $count ->
        [one] 1 character
       *[other] { $count } characters
    }
