## The tray app

chat-window = loopbell：对话
chat-menu = 对话
chat-open = 打开对话
chat-link-refused = 这里只能打开网页和邮件链接，而这个链接两者都不是：{ $link }
    .hint = 如果你信任它，请复制该链接。
chat-link-failed = 没有浏览器能打开该链接：{ $cause }。
    .hint = 请复制链接，再粘贴到浏览器中。

## Problems

chat-no-message = 该对话中没有消息 { $id }。
    .hint = `loopbell chat read` 会显示各消息的 ID。
chat-not-a-prompt = 只能回到你自己发送的提示词。
    .hint = 请在主对话中选择开始那一轮的提示词。
chat-busy = 该会话的这一轮尚未结束。
    .hint = 请等待这一轮结束，或将其停止。
chat-undo-pending = opencode 中有一个待定的撤销，此操作会使其永久生效。
    .hint = 请在 opencode 中重做，或发送一条提示词来放弃它。
chat-out-of-reach = 运行该会话的 opencode 不允许插件执行此操作。
    .hint = 请为它连接一个终端，或在设置中列出它的服务器。
chat-bad-command = 命令不能为空，也不能超过 { $kib } KiB。
    .hint = 较长的命令请写入脚本。
chat-shell-in-worktree = 新的工作树要以提示词开始，而不是命令。
    .hint = 请先发送一条提示词。
chat-nothing-to-compact = 该对话还没有可压缩的内容。
chat-not-queued = 该提示词已不在队列中。
    .hint = 如果智能体已经读到它，请停止这一轮。
chat-bad-title = 标题须为 1 到 { $most } 个字符。
chat-too-many-favourites = 已有 { $most } 个收藏。
    .hint = 请先取消一个。

## Exports

chat-by-user = 你
chat-by-agent = 智能体
chat-by-shell = 你的命令
chat-by-note = 给智能体的说明
chat-by-summary = 摘要
chat-attached = 附件：{ $name }
chat-exit-code = 退出码 { $code }
chat-failed = 失败：{ $reason }
chat-rejected = 已拒绝。
chat-reviewed = 已由你应用。
chat-call-cancelled = 这一步中较早的调用已被拒绝或停止，因此它没有运行。
chat-call-sent-back = 文件在此期间已更改，因此该编辑已退回给智能体。
chat-call-partly-applied = 你应用了自己选定的版本。
chat-stopped = 已停止。

## The command line

chat-done = 已完成。
chat-compacting = 正在压缩。
chat-none = 没有找到对话。
chat-no-match = 该对话中没有这段文字。
chat-more-matches = 更早的匹配项已省略。
chat-older = 要查看更早的消息，请加上 --older { $page }
chat-went-back = 对话将在 { $session } 中继续。
chat-context = 上下文：{ $used } 个 token
chat-context-of = 上下文：{ $used } / { $limit } 个 token
chat-usage = 共计：{ $tokens } 个 token，${ $cost }
chat-queued = 已排队，ID 为 { $id }：{ $text }
help-chat = 阅读、搜索和管理对话
help-chat-list = 列出所有项目的对话，或标题、文件夹中含有这些词的对话
help-chat-open = 在对话窗口中打开对话
help-chat-read = 输出最后的消息
help-chat-older = 输出另一页所指向的更早一页
help-chat-message = 只输出这条消息，不作截断
help-chat-follow = 持续输出对话的更新，每行一个 JSON 对象
help-chat-about = 显示模型、上下文用量、费用、待办列表和排队的提示词
help-chat-find = 在整个对话中查找文字
help-chat-export = 以 Markdown 输出整个对话
help-chat-subagents = 列出提示词中可用 @ 指名的智能体
help-chat-rename = 修改对话的标题
help-chat-favourite = 将对话保持在列表顶部
help-chat-fork = 复制对话，并输出副本的 ID
help-chat-before = 只复制这条消息之前的内容
help-chat-back = 回滚你的某条提示词之后的编辑，并从它之前的分支继续
help-chat-compact = 让模型总结对话，以释放上下文
help-chat-shell = 在对话中运行命令，智能体能看到其输出
help-chat-unqueue = 撤回排队的提示词
help-chat-delete = 永久删除对话
