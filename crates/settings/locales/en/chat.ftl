## The tray app

chat-window = loopbell: chat
chat-menu = Chat
chat-open = Open chat
chat-link-refused = Only web and mail links open from here, and this is neither: { $link }
    .hint = Copy the link if you trust it.
chat-link-failed = No browser opened the link: { $cause }.
    .hint = Copy the link, and paste it into your browser.
