### Translated by a model.

## The prompt window: the box

prompt-box = 提示词
prompt-placeholder = 告诉智能体要做什么。/ 命令，@ 文件，↑ 历史记录
prompt-placeholder-quote = 要让智能体怎么处理这段内容？
prompt-completions = 补全
prompt-snippet = 片段
prompt-command = 命令
prompt-send = 发送
prompt-steer = 引导
prompt-queue = 本轮结束后发送
prompt-sending = 正在发送…
prompt-new-line = 换行
prompt-close = 关闭并保留草稿

## What goes with a prompt

prompt-selection = 选中的文本
prompt-clipboard = 剪贴板
prompt-from-draft = 来自草稿
prompt-pasted-text = 粘贴的文本
prompt-pasted-image = 粘贴的图片
prompt-instructions = 固定指令
prompt-offer-selection = 选中的文本，未附加
prompt-offer-clipboard = 剪贴板，未附加
prompt-offer-draft = 来自草稿，未附加
prompt-use-selection = 使用选中的文本
prompt-use-clipboard = 使用剪贴板
prompt-use-draft = 使用草稿中原有的附件
prompt-attach = 附加
prompt-preview = 预览
prompt-preview-of = 预览：{ $label }
prompt-remove-of = 移除：{ $label }
prompt-characters = { $count } 个字符
prompt-preview-rest = 另有 { $count } 个字符未在预览中显示。
prompt-clipboard-empty = 剪贴板中没有文本或图片。
prompt-clipboard-secret = 剪贴板已被密码管理器标记，因此未读取。
prompt-not-an-image = 无法附加 { $name }。请粘贴 PNG、JPEG、GIF 或 WebP 图片，或用 @ 指定文件。
prompt-file = 文件
prompt-not-text = 无法附加 { $name }。请附加 UTF-8 文本、PDF 或 PNG、JPEG、GIF、WebP 图片，或用 @ 指定文件。
prompt-file-too-large = { $name } 太大，无法附加。请把它放入项目，再用 @ 指定。
prompt-not-sent = 提示词未发送。按 Enter 可不带该粘贴内容发送。
prompt-too-long = 提示词和附加的文本总共不能超过 { $limit } MiB。请缩短内容或移除附件。
prompt-too-many-images = 提示词中的图片和 PDF 总共不能超过 { $limit } MiB。请移除一张。
prompt-unsaved = 无法保存此草稿，关闭窗口后它可能丢失。请确认磁盘有剩余空间。
prompt-unrestored = 无法恢复此草稿的附件，请重新附加。

## Where it goes

prompt-target = 提示词的发送目标
prompt-change = 更改
prompt-change-target = 更改会话或项目
prompt-session-id = 会话 { $id }
prompt-quick-session = 快捷会话
prompt-new-session = 新会话
prompt-new-worktree = 在新工作树中新建会话
prompt-no-target = 没有可发送的会话
prompt-agent = 智能体
prompt-model = 模型
prompt-change-agent = 更换智能体
prompt-change-model = 更换模型
prompt-change-variant = 更换模型变体
prompt-no-variant = 默认
prompt-opencode = opencode { $version }

## Pickers

prompt-choose = 选择
prompt-current = 当前
prompt-no-match = 没有匹配项。
prompt-actions = 操作
prompt-find-target = 搜索会话和项目，或输入文件夹路径
prompt-find-agent = 为此会话选择智能体
prompt-find-model = 为此会话选择模型
prompt-find-variant = 选择 { $model } 的变体
prompt-find-opencode = 选择要启动的 opencode
prompt-find-action = 搜索操作

## What sending will do

prompt-none-active = 没有活动会话。请选择一个会话，或选择项目来新建会话。
prompt-needs-bridge = 无法连接正在运行的 opencode。有了桥接插件，它的任何会话都能接收提示词。
prompt-off-screen = 将发送到一个不在屏幕上的较早会话。
prompt-elsewhere = 这段文本来自 { $project }，可以发送到那里的“{ $title }”。
prompt-switch-project = 切换到 { $project }
prompt-busy = 智能体会在当前步骤结束后读到这条内容。
prompt-waiting = 此会话正在等待一个请求，答复之后提示词才会送达。
prompt-reject = 以此消息拒绝
prompt-rejects-others = 拒绝它会连带拒绝另外 { $count } 个请求。
prompt-reject-no-images = 拒绝时不能附带图片。请移除图片，或作为提示词发送。
prompt-review = 审阅请求
prompt-undo-pending = 此会话有尚可重做的撤销。发送提示词后撤销即成定局，无法再重做。
prompt-drop-undo = 发送并放弃重做
prompt-starts-opencode = 此项目中没有正在运行的 opencode，发送时会启动一个。
prompt-two-opencodes = 安装了多个 opencode。请选择要启动哪一个，只会询问这一次。
prompt-retry = 上次发送未得到确认。即使已经送达，再次发送也不会重复。

## Commands for a session

prompt-abort = 停止此会话的当前轮次
prompt-aborted = 已停止。
prompt-refresh = 重新开始项目的快捷会话
prompt-refreshed = 快捷会话已重新开始。
prompt-copy-resume = 复制继续此会话的命令
prompt-copied = 已复制：{ $command }
