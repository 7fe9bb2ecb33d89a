### Translated by a model.

## Reaching the daemon

daemon-not-running = loopbell 未运行。
    .hint = 请用 `loopbell` 启动；没有桌面时请用 `loopbell daemon`。
daemon-unresponsive = loopbell 正在运行，但没有响应。
    .hint = 请退出后重新启动。
daemon-mismatch = 正在运行的 loopbell 是另一个版本。
    .hint = 请退出后重新启动。
daemon-lost = 与 loopbell 的连接已断开。
    .hint = 请用 `loopbell status` 检查它是否在运行，以及上一步操作是否生效。

## Files

no-home = 找不到你的主文件夹。
    .hint = 请设置 HOME 后重试。
cannot-write = 无法写入 { $path }：{ $cause }。
    .hint = 请检查其权限和磁盘剩余空间。
cannot-watch = 无法监视 { $path } 的变化：{ $cause }。
    .hint = 请关闭一些程序，或在 Linux 上调高 fs.inotify.max_user_instances。

## Running

daemon-runs-already = loopbell 的守护进程已在运行。
    .hint = 每个用户只有一个守护进程。`loopbell status` 会显示它的状态。
tray-not-running = 托盘应用未运行，因此没有通知、窗口和快捷键。
    .hint = 请用 `loopbell` 启动。
id-ambiguous = 有多个 ID 以 { $id } 开头。
    .hint = 请多输入几位。

## Asks

ask-settled = 请求 { $id } 已结束：它已在别处得到答复，或已过期。
    .hint = 未作任何更改。`loopbell status` 会列出待处理的请求。
alert-over = 没有未关闭的提醒 { $id }。
    .hint = `loopbell status --json` 会列出所有提醒。
ask-stale = 智能体发出请求后 { $path } 又被保存过，此编辑会抹掉那次保存。
    .hint = 未写入任何内容。已通知智能体重新读取该文件。
ask-is-question = 此请求是提问，不是权限请求。
    .hint = 请用 `loopbell answer` 或在审阅窗口中回答。
ask-is-permission = 此请求是权限请求，不是提问。
    .hint = 请使用 `loopbell approve` 或 `loopbell reject`。
question-out-of-reach = 该 opencode 只接受来自其自身客户端的回答。
    .hint = 请在那里回答，或在设置的 [opencode] 下添加该服务器及其密码。
answer-count = 此请求有 { $questions } 个问题，每个都需要回答。
    .hint = `loopbell diff` 会显示这些问题。含空格的回答请加引号。
answer-single = “{ $question }”只能有一个答案。
    .hint = 请选择其中一个选项。
answer-unknown = “{ $answer }”不在选项中，而此问题不接受其他答案。
    .hint = 可选：{ $options }。
always-for-edit = 不会对编辑发送“始终允许”：opencode 会把它扩大到计划模式或其他工作树。
    .hint = 请只允许此编辑，或关闭“编辑前询问”。
always-not-offered = opencode 没有为此请求提供“始终允许”。
    .hint = 请只允许这一次。
not-an-edit = 此请求不涉及文件。
    .hint = 请整体允许或拒绝。
comment-misplaced = 此编辑中的 { $path } 没有第 { $line } 行。
    .hint = 请求仍在等待。`loopbell diff` 会显示各行。
trial-stuck = 试用中的编辑无法撤回。{ $cause }
    .hint = 请排除该原因后重启 loopbell，届时会自动撤回。
trial-left = 试用的编辑仍有一部分留在 { $files } 中，因为你在此期间修改了这些行。
    .hint = 可在“更改”中移除，或运行 `loopbell rollback { $id }`。
tool-failed = 无法运行差异工具 `{ $command }`：{ $cause }。
    .hint = 请安装它，或在设置的 [review] 下改用其他 `tool`。
tool-too-many = 共有 { $count } 个文件，而差异工具最多打开 { $most } 个。
    .hint = 请在审阅窗口中或用 `loopbell diff` 查看。
grant-unknown = 已打开的项目中没有与 { $id } 匹配的授权。
    .hint = `loopbell grants` 会列出所有授权。
auto-approved = { $path } 中有终端会自动批准所有请求，因此那里的编辑不会等你确认。
    .hint = 请去掉 --auto 重启该 opencode，并关闭其自动接受设置。
not-asking-yet = { $path } 中的编辑暂时还不会询问：opencode 1 只在两轮之间采用该设置。
    .hint = 请等这一轮结束，或将其停止。
hunks-with-other-asks = 只接受此编辑的一部分，会连带拒绝该会话的其他请求。
    .hint = 请先答复那些请求。
needs-bridge = 此操作需要 loopbell 的桥接插件，而该 opencode 没有加载它。
    .hint = 请先在 opencode 中操作。安装桥接插件（`loopbell setup`）并重启 opencode 后，即可在这里操作。

## Sessions

session-unknown = 正在运行的 opencode 中没有会话 { $id }。
    .hint = 请在 opencode 中打开它，或从 `loopbell status` 中选择一个。
session-closed = 能接收提示词的 opencode 都没有打开会话 { $id }。
    .hint = 请用 `opencode --session { $id }` 继续该会话。
no-active-session = 没有活动会话。
    .hint = 请在项目中启动 opencode，或用 --dir 指定项目。opencode 1 还需要桥接插件：`loopbell setup`。
nothing-runs-in = { $path } 中没有 loopbell 能连接的 opencode。
    .hint = 请在那里启动 `opencode`。opencode 1 还需要桥接插件：`loopbell setup`。
opencode-lost-session = opencode 中已没有该会话。
    .hint = 请另选一个，或新建会话。
opencode-unreachable = opencode 没有响应。
    .hint = 请查看它的终端，确认它是否在运行、是否已收到。
opencode-refused = opencode 拒绝了操作：{ $cause }
    .hint = 它的终端或日志中可能有更多信息。
opencode-died = opencode 在本轮中途退出了。
no-place = 不知道该会话在哪个终端中，也没有托盘应用可以显示它。
    .hint = 请用 `opencode --session { $id }` 继续该会话。
server-disconnected = 与 { $url } 上的 opencode 的连接已断开，其会话信息可能已过时。
    .hint = loopbell 会继续重试。请检查服务器是否在运行且可以访问。
server-wrong-password = { $url } 上的 opencode 不接受该密码。
    .hint = 请在设置的 [[opencode.servers]] 下更正。
server-not-opencode = { $url } 的响应不像是 opencode。
    .hint = 请在设置的 [[opencode.servers]] 下更正地址。
asks-unlisted = { $path } 中可能有智能体在等待授权：其 opencode 未能列出待处理的请求。
    .hint = 请查看它的终端。在那里安装桥接插件后就不会出现此问题。
alert-command-failed = 提醒命令运行失败：{ $cause }
    .hint = 请更正设置中 [alerts] 下的 `command`。
alert-command-slow = 未在 { $seconds } 秒内结束
alert-command-behind = 处理不及，部分提醒已被略过

## The bridge

bridge-load-failed = opencode 无法加载桥接插件：{ $cause }
    .hint = 请运行 `loopbell setup` 重新写入，然后重启 opencode。
bridge-outdated = 正在运行的 opencode（进程 { $pid }）加载的是其他 loopbell 版本的桥接插件。
    .hint = 请重启该 opencode。
config-unreadable = 无法读取 { $path }：{ $cause }。
    .hint = 未作任何更改。请将其保存为你有权读取的 UTF-8 文本后重试。
config-malformed = { $path } 有错误：{ $cause }。
    .hint = 未作任何更改。请更正后重试。
plugin-foreign = { $path } 已存在，且不是 loopbell 写入的。
    .hint = 未作任何更改。请将其重命名后重试。
