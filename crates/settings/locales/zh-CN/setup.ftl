### Translated by a model.

## Settings

settings-unreadable = 无法读取 { $path } 中的设置：{ $cause }。
    .hint = 请将该文件保存为你有权读取的 UTF-8 文本。在此之前，仍沿用上一份有效的设置。
settings-not-utf8 = 它不是 UTF-8 编码
settings-too-large = 它不是文件，或超过了 1 MiB
settings-mistake = { $path } 第 { $line } 行（{ $key }）：{ $cause }
    .hint = 请更正该行并保存。在此之前，仍沿用上一份有效的设置。
settings-mistake-line = { $path } 第 { $line } 行：{ $cause }
    .hint = 请更正该行并保存。在此之前，仍沿用上一份有效的设置。
settings-refused = 未保存（{ $key }）：{ $cause }
settings-read-only = 设置文件 { $path } 是只读的。
    .hint = 请将其设为可写，或在管理它的地方修改。
settings-busy = 另一个程序在不断修改设置文件 { $path }，因此未保存。
    .hint = 请重试。
settings-editing-key = { $keys } 是 shell 和编辑器常用的按键，设为快捷键后它们都将收不到。
    .hint = 请同时按住 Ctrl 和 Alt，或选择功能键。
settings-syntax = 不是有效的 TOML（{ $cause }）
settings-curly-quotes = TOML 不支持弯引号，请使用英文直引号（"）
settings-backslash = 双引号中的反斜杠是转义符；Windows 路径请用单引号，例如 'C:\code'
settings-carriage-return = 换行符须为 LF 或 CRLF，不能只有 CR
settings-duplicate = 此项出现了两次，请只保留一个
settings-misspelled = 应拼写为 { $name }
settings-misplaced = 应放在 [{ $table }] 下
settings-unknown-key = 没有这个键；此处可用的有 { $keys }
settings-no-such-key = 没有这个键
settings-wrong-value = 此键不能使用该值
settings-wants-text = 应为加引号的文本
settings-wants-boolean = 应为 true 或 false，小写且不加引号
settings-wants-number = 应为 { $least } 到 { $most } 之间的整数
settings-wants-at-least = 应为不小于 { $least } 的整数
settings-wants-choice = 应为 { $choices } 之一
settings-wants-list = 应为用方括号括起的文本列表
settings-wants-table = 这是一个小节标题，其下应为各个键
settings-wants-servers = 每台服务器应有一个带 url 的 [[opencode.servers]] 块
settings-wants-path = “{ $path }”不是完整路径；请以 /、~ 或盘符开头
settings-wants-word = 片段名称须为一个词，且不带 /
settings-wants-hotkey = 应为 Ctrl、Alt、Shift、Super（Windows 键或 Command 键）中的任意几个，再加一个按键（如 K、F9 或 Space），用 + 连接
settings-wants-model = 应为 provider/model 或 provider/model:variant
settings-unknown-step = { $item } 不是标签或权限；`loopbell logs --help` 会列出可用的值
settings-wants-local-model = 应为 Hugging Face 上的模型名称（owner/name），或模型文件夹的完整路径
settings-wants-url = 应为以 http:// 或 https:// 开头且不含密码的地址
settings-server-url = 应为以 http:// 或 https:// 开头的地址，密码请单独填写

## loopbell doctor

doctor-opencode = opencode { $version } 位于 { $path }。
doctor-opencode-newer = 位于 { $path } 的 opencode { $version } 比 loopbell 测试过的版本（{ $tested }）都新。
    .hint = loopbell 会继续工作，并跳过不认识的内容。如有功能缺失，请更新 loopbell。
doctor-opencode-older = 位于 { $path } 的 opencode { $version } 比 loopbell 测试过的版本（{ $tested }）都旧。
    .hint = loopbell 会尽量继续工作。如有功能缺失，请运行 `opencode upgrade`。
doctor-wrong-path = 设置中指定的 { $path } 无法作为 opencode 运行。
    .hint = 请更正，或运行 `loopbell settings unset opencode.path` 改为在 PATH 中查找。
doctor-no-opencode = 未找到 opencode。
    .hint = 请用 `{ $command }` 安装，或在设置的 [opencode] 下填写其路径。
doctor-bridge = 桥接插件已安装并已连接。
doctor-no-bridge = 尚未安装桥接插件。它提供回滚和“编辑前询问”，在 opencode 1 上还提供差异查看、答复请求和发送提示词。
    .hint = 请运行 `loopbell setup`，然后重启 opencode。
doctor-bridge-unheard = 桥接插件已安装，但还没有 opencode 连接过来。
    .hint = 请在 loopbell 运行时启动 opencode；安装前已在运行的需要重启。
doctor-bridge-damaged = 桥接插件的文件 { $path } 已丢失或被改动。
    .hint = 请运行 `loopbell setup`，然后重启 opencode。
doctor-log = opencode 的日志位于 { $path }。
doctor-no-log = 无法读取 opencode 的日志 { $path }：{ $cause }。
    .hint = opencode 首次运行后才会生成日志。
doctor-settings = { $path } 中的设置有效。
doctor-daemon = 守护进程正在运行。
doctor-no-notifiers = opencode 的全局配置中未发现其他通知工具。
doctor-own-notifier = opencode 自带的提醒已开启，你可能会收到重复的提醒。
    .hint = 请在 { $path } 中将 { $key } 设为 false。
doctor-listed-notifier = 插件 { $name } 似乎是通知工具，你可能会收到重复的提醒。
    .hint = 请将它从 { $path } 的插件列表中移除，然后重启 opencode。
doctor-local-notifier = 插件 { $path } 似乎是通知工具，你可能会收到重复的提醒。
    .hint = 请将它移出该文件夹，然后重启 opencode。
doctor-index =
    { $count ->
        [0] 所有项目的代码索引均已关闭。
       *[other] 已为 { $count } 个项目开启代码索引。
    }
doctor-other-folders = 在你的 shell 中，opencode 使用 { $theirs }，而 loopbell 使用 { $ours }。
    .hint = 退出 loopbell 后在该 shell 中运行 `loopbell`，或为整个桌面设置 XDG 变量。
doctor-config-dir = 你的 shell 将 OPENCODE_CONFIG_DIR 设为 { $theirs }，因此 opencode 2 不会从 { $ours } 加载桥接插件。
    .hint = 请运行 `loopbell setup`；只要那是可写入的完整路径，就会在那里也安装一份。
doctor-index-no-folder = { $path } 已开启代码索引，但该文件夹已不存在。
    .hint = 用 `loopbell index off --dir FOLDER` 将其关闭。
doctor-index-in-part = { $path } 的代码索引缺少 { $count } 个无法读取或解析的文件。
    .hint = 在该项目中运行 `loopbell index status` 查看原因。
doctor-debug-log = 如需报告问题，loopbell 的调试日志位于 { $path }。

## On the command line

help-mute = 将某个项目的提醒静音
help-sound = 每次提醒时播放声音
help-overlay = 显示进度浮窗
help-ask-first = 让智能体在编辑前先询问
help-ask-first-dir = 只用于此项目，而非所有项目
help-setup = 安装桥接插件，即 loopbell 的 opencode 插件
help-setup-remove = 移除它，并将 opencode 的配置恢复原样
help-doctor = 全面检查，并给出修复方法
help-settings = 列出或修改设置
help-settings-get = 输出某项设置，或某个小节下的全部设置
help-settings-set = 修改某项设置，并保留文件中的注释
help-settings-unset = 将设置恢复为默认值，或从表中移除条目
help-settings-path = 输出设置文件的位置
help-settings-key = 例如 app.theme、prompt.projects.~/shop 或 opencode.servers.http://host:4096.password
help-settings-value = 值，或列表的各项；- 表示从标准输入读取
cli-no-such-setting = 没有设置项 { $key }。
    .hint = `loopbell settings` 会列出所有设置。
cli-unreadable-value = 无法从标准输入读取值：{ $cause }。
cli-hidden = （已隐藏）
cli-saved = 已保存。
cli-muted = { $place } 已静音。
cli-unmuted = { $place } 已取消静音。
cli-all-projects = 本机的所有项目
cli-ask-first-on = { $place }：只要桥接插件在运行，编辑前都会先询问。opencode 1 会在空闲时切换。
cli-ask-first-off = { $place }：编辑遵循 opencode 自己的规则。opencode 1 会在空闲时切换。
cli-installed = 桥接插件已安装到以下文件：
cli-installed-next = 请启动 opencode，或重启正在运行的 opencode 以建立连接。
cli-no-opencode = 未找到 opencode。请用以下任一命令安装：
cli-removed = 桥接插件已从以下文件中移除：
cli-removed-next = 正在运行的 opencode 1 在重启前仍会保留它。
cli-nothing-to-remove = 尚未安装桥接插件。
cli-ok = 正常
cli-warning = 警告
cli-error = 错误

## The man page and completions

help-completions = 输出 shell 的补全脚本
help-manual = 输出手册页
manual-summary = opencode 编程智能体的托盘助手
manual-synopsis = 概要
manual-commands = 命令
manual-files = 文件
manual-files-text =
    ~/.config/loopbell/settings.toml 保存所有设置，并附有注释。
    ~/.local/share/loopbell 保存智能体编辑的变更记录。
    ~/.local/state/loopbell 保存未关闭的提醒和 loopbell 自己的日志。
    这些位置遵循 XDG_CONFIG_HOME、XDG_DATA_HOME 和 XDG_STATE_HOME。
manual-tray = 托盘应用
manual-tray-text = loopbell-tray 负责托盘图标、通知和窗口，并启动守护进程。可从桌面菜单启动；在终端中请运行 loopbell。

## Requests

request-unknown = 守护进程无法理解此请求。
    .hint = 如果刚更新过 loopbell，请退出后重新启动。
request-crashed = loopbell 在处理此请求时出错。
    .hint = 请报告此问题，并附上 `loopbell doctor` 指出的调试日志。
