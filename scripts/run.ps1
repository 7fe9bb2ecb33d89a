# Installs what is missing, builds loopbell and starts it. --debug builds sooner, and runs slower.
# Usage: powershell -ExecutionPolicy Bypass -File scripts\run.ps1 [--debug]
$ErrorActionPreference = 'Stop'

function Say($text) { Write-Host "`n==> $text" }

function Test-Program($name) { [bool](Get-Command $name -ErrorAction SilentlyContinue) }

# PowerShell does not stop when a program fails.
function Invoke-Program($program, $arguments) {
    & $program @arguments
    if ($LASTEXITCODE -ne 0) { throw "$program $arguments failed with status $LASTEXITCODE." }
}

function Test-Compiler {
    $vswhere = "${env:ProgramFiles(x86)}\Microsoft Visual Studio\Installer\vswhere.exe"
    (Test-Path $vswhere) -and
        (& $vswhere -products * -requires 'Microsoft.VisualStudio.Component.VC.Tools.*' -property installationPath)
}

function Test-WebView {
    $client = 'Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}'
    (Test-Path "HKLM:\SOFTWARE\WOW6432Node\$client") -or (Test-Path "HKCU:\SOFTWARE\$client")
}

function Test-Rust {
    $minimum = (Select-String -Path Cargo.toml -Pattern '^rust-version = "(.*)"').Matches[0].Groups[1].Value
    (Test-Program rustc) -and ("$(rustc --version)" -match '\d+\.\d+') -and ([version]$Matches[0] -ge [version]$minimum)
}

# Vite runs on 20.19 and later 20s, and from 22.12 on.
function Test-Node {
    if (-not (Test-Program node)) { return $false }
    $version = [version](node --version).TrimStart('v')
    ($version -ge [version]'22.12') -or ($version.Major -eq 20 -and $version.Minor -ge 19)
}

# Takes up what an installer has added to the PATH.
function Update-Path {
    $stored = 'Machine', 'User' | ForEach-Object { [Environment]::GetEnvironmentVariable('Path', $_) }
    $env:Path = ($stored + "$env:USERPROFILE\.cargo\bin" + $env:Path) -join ';'
}

function Install-Missing {
    $missing = [ordered]@{}
    if (-not (Test-Compiler)) {
        $workload = '--passive --wait --add Microsoft.VisualStudio.Workload.VCTools --includeRecommended'
        $missing['Microsoft.VisualStudio.2022.BuildTools'] = @('--force', '--override', $workload)
    }
    if (-not (Test-WebView)) { $missing['Microsoft.EdgeWebView2Runtime'] = @() }
    if (-not (Test-Rust) -and -not (Test-Program rustup)) { $missing['Rustlang.Rustup'] = @() }
    if (-not (Test-Node)) { $missing['OpenJS.NodeJS.LTS'] = @() }
    if ($missing.Count -eq 0) { return }

    Say "These are missing, and will now be installed with winget: $($missing.Keys -join ', ')"
    if (-not (Test-Program winget)) {
        throw 'winget was not found. Get "App Installer" from the Microsoft Store, then run this again.'
    }
    foreach ($id in $missing.Keys) {
        Invoke-Program winget (@('install', '--exact', '--id', $id, '--source', 'winget') + $missing[$id])
    }
    Update-Path
}

if ("$args" -notin '', '--debug') {
    Write-Host 'Usage: scripts\run.ps1 [--debug]'
    exit 2
}
$folder, $cargoProfile = if ($args) { 'debug', 'dev' } else { 'release', 'release' }

Push-Location (Split-Path $PSScriptRoot)
try {
    Install-Missing
    if (-not (Test-Rust)) {
        Say 'A recent Rust is missing, and will now be installed with rustup.'
        Invoke-Program rustup @('toolchain', 'install', 'stable', '--no-self-update')
        $env:RUSTUP_TOOLCHAIN = 'stable'
    }
    if (-not (Test-Node)) { throw 'An old Node.js comes first on the PATH. Remove it, then run this again.' }

    $installed = Get-Item node_modules\.package-lock.json -ErrorAction SilentlyContinue
    if (-not $installed -or $installed.LastWriteTime -lt (Get-Item package-lock.json).LastWriteTime) {
        Invoke-Program npm.cmd @('ci', '--include=dev', '--no-audit', '--no-fund')
    }

    Say "Building loopbell ($folder). The first build takes a while."
    Invoke-Program cargo @('build', '--locked', '--package', 'loopbell', '--package', 'loopbell-tray', '--profile', $cargoProfile)
    $built = if ($env:CARGO_TARGET_DIR) { $env:CARGO_TARGET_DIR } else { 'target' }
    Say "Starting $built\$folder\loopbell.exe. Look for the bell in your tray."
    Invoke-Program (Resolve-Path "$built\$folder\loopbell.exe").Path @()
} finally {
    Pop-Location
}
