## 其他机器

settings-machines = 其他机器
setting-ssh = SSH 主机
setting-ssh-hint = 其上的智能体会与本机的一同显示。名称与传给 ssh 的相同。主机上须装有 loopbell，且登录时无需输入密码。
setting-wsl = WSL 发行版
setting-wsl-hint = 名称与 wsl --list 列出的相同。发行版中须装有 loopbell。
machine-connecting = 正在连接…
machine-connected =
    { $count ->
        [0] 已连接
       *[other] 已连接，{ $count } 个项目
    }
machine-slow = 响应缓慢
machine-copy-fix = 复制 { $name } 的命令
machine-connecting-to = 正在连接 { $name }…
machine-lost = { $name } 已断开。
machine-lost-hint = loopbell 会继续尝试连接。
machine-prompt-waits = 请在恢复连接后发送，或更换发送目标。
machine-own-address = { $address } 位于 { $name } 上。在这里它会指向本机，因此未打开。
machine-own-address-hint = 请运行 `{ $command }`，再在浏览器中打开 { $link }。
machine-lags = { $name } 响应缓慢，列表中可能缺少它的内容。
machine-detail-later = 连接恢复后，这里会显示完整的请求。
machine-why = 详情
machine-why-of = { $name } 的详情
machine-retry = 立即重试
machine-retry-of = 立即重试 { $name }
machine-opens-chat = 它的终端在 { $name } 上，因此会打开对话
log-this-machine = 本机
