## 其他机器

host-wants-name = 主机名须为 2 到 100 个字母、数字或 . _ - @，并以字母或数字开头
host-bad-name = “{ $name }”不能用作主机名。
    .hint = 请使用 2 到 100 个字母、数字或 . _ - @。如需端口或 IPv6 地址，请在 SSH 配置中为该主机起一个名称。
host-unknown = 没有名为 { $name } 的主机。
    .hint = 用 `loopbell host list` 查看所有主机。
host-state-disconnected = 已断开
host-menu-disconnected = { $name } — 已断开
host-state-connecting = 连接中
host-state-connected = 已连接
host-state-slow = 响应慢
host-menu-connecting = { $name } — 连接中…
host-none = 没有主机。可用 `loopbell host add NAME` 添加。
host-saved = 已保存。loopbell 启动时会连接 { $name }。
host-removed = 已移除 { $name }。它的守护进程和修改记录仍留在那里。
host-left-out = { $name } 响应慢、已断开或无法列出，因此未列出它的部分。
host-wants-whole-path = 请给出那台机器上的完整路径，例如 devbox:/srv/shop
host-doctor = { $name } 已连接。
host-doctor-connecting = 正在连接 { $name }。

## 无法连接的原因

host-no-ssh = 本机没有可用于连接 { $name } 的 ssh 程序。请安装 OpenSSH 客户端。
    .hint = 例如运行 `{ $command }`。
host-no-wsl = 本机没有可用于连接 { $name } 的 wsl 程序。
    .hint = 在 Windows 上可用 `{ $command }` 安装。
host-ssh-said = { $hint }（ssh 的原话：{ $said }）
host-unknown-name = 查不到 { $name } 的地址。
    .hint = 请检查名称的拼写、SSH 配置中的 HostName，以及是否已接入它所在的网络或 VPN。
host-no-route = 从当前网络无法到达 { $name }。
    .hint = 请确认它已开机，且已接入它所在的网络或 VPN。会自动重试。
host-timed-out = { $name } 未能及时响应。它可能已关机、正在休眠，或被防火墙挡住。
    .hint = 请确认它已开机，且已接入它所在的网络或 VPN。会自动重试。
host-port-closed = { $name } 拒绝了连接，该端口上没有 SSH 服务在监听。
    .hint = 请启动它的 SSH 服务，或在 SSH 配置中设置正确的 Port。会自动重试。
host-hung-up = { $name } 在登录前关闭了连接。它可能正在启动、过于繁忙，或屏蔽了本机地址。
    .hint = 会自动重试。如果一直如此，请查看它的 SSH 服务日志。
host-unknown-key = { $name } 的主机密钥尚未确认。请登录一次，核对指纹后接受。
    .hint = 请运行 `{ $command }`。
host-changed-key = { $name } 的主机密钥已改变，对方可能是另一台机器。请向其管理员询问原因。
    .hint = `{ $command }` 会显示新指纹，以及如何删除旧指纹。
host-login-refused = { $name } 拒绝了登录。loopbell 无法输入密码，请用 ssh-add 载入密钥，或把密钥安装到那里。
    .hint = 可用 `{ $command }` 安装，然后运行 `loopbell host retry { $name }`。
host-no-distribution = 没有名为 { $name } 的 WSL 发行版。
    .hint = `{ $command }` 会列出所有名称。
host-not-installed = { $name } 上未安装 loopbell。请在那台机器上从源码的克隆安装。
    .hint = 请在该克隆中运行 `{ $command }`。需要 Rust 和 C 编译器。
host-mismatch = { $name } 上的 loopbell 是 { $theirs }，与本机不兼容。请在那台机器上从源码的克隆安装 { $ours }。
    .hint = 请在该克隆中运行 `{ $command }`。需要 Rust 和 C 编译器。
host-other-version = 其他版本
host-old-daemon = { $name } 上运行的仍是升级前的守护进程。停止它之后，会启动新的守护进程。
    .hint = 请运行 `{ $command }`。
host-excessive = { $name } 发送的内容超出了 loopbell 的上限，连接已关闭。
    .hint = 稍后会重试。如果不信任它，请运行 `loopbell host remove { $name }`。
host-silent = { $name } 没有响应。
    .hint = 会自动重试。可用 `{ $command }` 检查能否连上。
host-ended = { $name } 已断开。
    .hint = 会自动重试。可用 `{ $command }` 检查能否连上。
host-ended-saying = { $name } 已断开：{ $cause }
    .hint = 会自动重试。可用 `{ $command }` 检查能否连上。
host-no-bridge = { $name } 上未安装桥接插件，因此不会记录那里的修改。请安装后重启那里的 opencode。
    .hint = 请运行 `{ $command }`。

## 请求

host-not-connected = { $name } 已断开。
    .hint = 请在恢复连接后重试。`loopbell host list` 会说明原因。
host-has-active = 你最近在 { $name } 上工作，而它已断开，因此未执行任何操作。
    .hint = 请在恢复连接后重试（`loopbell host retry { $name }`），或用 --dir 或 --session 指明本机的位置。
host-lost-acting = 与 { $name } 的连接在它答复前中断，因此此操作可能已执行，也可能未执行。
    .hint = 已在那里开始的操作会在那里完成。请在恢复连接后再查看。
host-sent-there = 此内容先前已发往 { $name }，且可能已送达，因此不会再发往另一台机器。
    .hint = 请在 { $name } 恢复连接后重试，并用 --session 或 --dir 指明那里的位置。
host-busy = { $name } 有太多请求尚未答复。
    .hint = 请稍后重试。
host-unreadable = 无法读取 { $name } 的答复。
    .hint = 请在两台机器上安装同一版本的 loopbell。
host-mixed = 这涉及不止一台机器上的内容。
    .hint = 请为每个 id 和路径标明主机，例如 devbox:/srv/shop，并且一次只处理一台机器。
host-no-tool = 来自 { $name } 的文件不会交给本机的任何程序。
    .hint = 请使用审阅窗口或 `loopbell diff`。
host-no-manage = { $name } 上的 opencode 须在那台机器上设置。
    .hint = 请登录后运行 `loopbell opencode`。
host-no-logs = 此命令只读取本机的日志。
    .hint = 请在 { $name } 上运行，或使用 `loopbell show logs`。
host-resume-there = 将此命令粘贴到本机终端并不安全：{ $command }
    .hint = 请登录 { $name } 后在那里运行。

## 帮助

host-help = 在本机同时显示其他机器上的智能体
host-help-list = 列出主机及其连接状态
host-help-add = 按 SSH 名称添加主机，并等待连接
host-help-wsl = 该名称是 WSL 发行版的名称
host-help-remove = 移除主机
host-help-retry = 立即重试已断开的连接
host-help-setup = 在主机上安装桥接插件
