## 其他机器

host-wants-name = 主机名须为 2 到 100 个字母、数字或 . _ - @，并以字母或数字开头
host-bad-name = “{ $name }”不能用作主机名。
    .hint = 请使用 2 到 100 个字母、数字或 . _ - @。如需端口或 IPv6 地址，请在 SSH 配置中为该主机起一个名称。
host-unknown = 没有名为 { $name } 的主机。
    .hint = 用 `loopbell host list` 查看所有主机。
host-state-disconnected = 已断开
host-menu-disconnected = { $name } — 已断开
