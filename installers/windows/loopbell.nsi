; Installs loopbell for this user alone, with no elevation. installers/build defines the names in capitals.
Target ${TARGET}
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!include LogicLib.nsh
!include MUI2.nsh
!include path.nsh

!define DATA "$LOCALAPPDATA\loopbell"
!define UNINSTALL_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\loopbell"
!define WEBVIEW_KEY "Software\Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"

Name loopbell
OutFile packed.exe
InstallDir "$LOCALAPPDATA\Programs\loopbell"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_FINISHPAGE_RUN "$INSTDIR\loopbell-tray.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Running ${LANG_ENGLISH} "loopbell is running. Quit it from its tray icon, end any loopbell.exe that is left in Task Manager, and retry."
LangString Running ${LANG_SIMPCHINESE} "loopbell 正在运行。请从托盘图标退出，在任务管理器中结束剩余的 loopbell.exe，然后重试。"
LangString NoWebView ${LANG_ENGLISH} "loopbell's windows need Microsoft's WebView2, which is missing. Open its download page?"
LangString NoWebView ${LANG_SIMPCHINESE} "loopbell 的窗口需要 Microsoft WebView2，但它尚未安装。要打开下载页面吗？"

; A running program cannot be opened for writing, nor can a file that another is writing.
!macro IfInUse file
  ClearErrors
  ${If} ${FileExists} "${file}"
    FileOpen $0 "${file}" a
    FileClose $0
  ${EndIf}
  ${If} ${Errors}
!macroend

!macro WaitUntilClosed file
  ${Do}
    !insertmacro IfInUse "${file}"
      ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
        Abort
      ${EndIf}
    ${Else}
      ${Break}
    ${EndIf}
  ${Loop}
!macroend

; Nothing is killed, as it may be writing the user's files.
!macro WaitForTrayAndDaemon
  !insertmacro WaitUntilClosed "$INSTDIR\loopbell-tray.exe"
  !insertmacro WaitUntilClosed "${DATA}\daemon.lock"
!macroend

; The index's worker and an editor's `loopbell mcp` outlast Quit, and have no window to close. A running program can
; be moved within its drive, so they go on from the temporary folder.
!macro Free PROGRAM
  !insertmacro IfInUse "$INSTDIR\${PROGRAM}"
    GetTempFileName $0
    Delete $0
    Rename "$INSTDIR\${PROGRAM}" $0
  ${EndIf}
  !insertmacro WaitUntilClosed "$INSTDIR\${PROGRAM}"
!macroend

Function OfferWebView
  SetRegView 32
  ReadRegStr $0 HKLM "${WEBVIEW_KEY}" pv
  ReadRegStr $1 HKCU "${WEBVIEW_KEY}" pv
  SetRegView default
  ${If} "$0$1" == ""
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONINFORMATION "$(NoWebView)" /SD IDNO IDYES`
    ExecShell open "https://developer.microsoft.com/microsoft-edge/webview2/consumer/"
  ${EndIf}
FunctionEnd

Section
  !insertmacro WaitForTrayAndDaemon
  !insertmacro Free loopbell.exe
  !insertmacro Free loopbell-index.exe
  SetOutPath "$INSTDIR"
  File loopbell.exe loopbell-index.exe loopbell-tray.exe icon.ico LICENSE.txt THIRD-PARTY.txt
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\loopbell.lnk" "$INSTDIR\loopbell-tray.exe" "" "$INSTDIR\icon.ico" 0 SW_SHOWNORMAL "" "${SUMMARY}"
  !insertmacro PutOnPath 1

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName loopbell
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\icon.ico"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "The loopbell contributors"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  Call OfferWebView
SectionEnd

; Settings and the journal stay, as the journal may hold the only copy of a file's earlier text.
Section Uninstall
  !insertmacro WaitForTrayAndDaemon
  nsExec::ExecToLog '"$INSTDIR\loopbell.exe" setup --remove'
  Pop $0
  !insertmacro Free loopbell.exe
  !insertmacro Free loopbell-index.exe
  !insertmacro PutOnPath 0
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" loopbell
  ; With this record, a later install would take that value to be there still.
  Delete "${DATA}\starts-at-login"
  DeleteRegKey HKCU "Software\Classes\AppUserModelId\${APP_ID}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
  Delete "$SMPROGRAMS\loopbell.lnk"
  Delete "$INSTDIR\loopbell.exe"
  Delete "$INSTDIR\loopbell-index.exe"
  Delete "$INSTDIR\loopbell-tray.exe"
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\THIRD-PARTY.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
