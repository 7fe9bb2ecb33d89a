## The tray app

chat-window = loopbell：对话
chat-menu = 对话
chat-open = 打开对话
chat-link-refused = 这里只能打开网页和邮件链接，而这个链接两者都不是：{ $link }
    .hint = 如果你信任它，请复制该链接。
chat-link-failed = 没有浏览器能打开该链接：{ $cause }。
    .hint = 请复制链接，再粘贴到浏览器中。
