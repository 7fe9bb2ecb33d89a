## Other machines

settings-machines = Machines
setting-ssh = SSH hosts
setting-ssh-hint = Their agents show here beside your own. Name each as you would to ssh. It needs loopbell installed, and a login that asks for no password.
setting-wsl = WSL distributions
setting-wsl-hint = Name each as wsl --list does. It needs loopbell installed.
machine-connecting = Connecting…
machine-connected =
    { $count ->
        [0] Connected
        [one] Connected, 1 project
       *[other] Connected, { $count } projects
    }
machine-slow = Slow to answer
machine-copy-fix = Copy the command for { $name }
machine-connecting-to = Connecting to { $name }…
machine-lost = { $name } is disconnected.
machine-lost-hint = loopbell keeps trying.
machine-prompt-waits = Send this once the link is back, or change where it goes.
machine-own-address = { $address } is on { $name }. Here it would lead to this computer, so it was not opened.
machine-own-address-hint = Run `{ $command }`, and open { $link } in your browser.
machine-lags = { $name } is slow to answer, so lists may lack its part.
machine-detail-later = The whole ask shows here once the link is back.
machine-why = Details
machine-why-of = Details of { $name }
machine-retry = Try now
machine-retry-of = Try { $name } now
machine-opens-chat = Opens its chat, since its terminal is on { $name }
log-this-machine = This computer
