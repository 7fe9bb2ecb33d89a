; Adds $INSTDIR to the user's PATH, or takes it off. NSIS's own strings end at 1,024 characters, which would cut
; a long PATH short, so the value stays in a buffer of the system's.
!include LogicLib.nsh
!include WinMessages.nsh

; In bytes. The longest variable has 32,767 characters, and the buffer has room for one more folder.
!define PATH_LIMIT 65536
!define PATH_BUFFER 70000
!define HKEY_USER -2147483647
!define READ_AND_WRITE 0x2001F
!define NO_SUCH_VALUE 2
!define EXPANDABLE_STRING 2

; $1 is the key. $2 is the buffer, which holds ";PATH;", so that every entry has a semicolon on each side.
; $3 is the PATH within it, and $4 the place of ";$INSTDIR;".
!macro PutOnPath wanted
  System::Call 'advapi32::RegCreateKeyExW(p ${HKEY_USER}, w "Environment", i 0, p 0, i 0, i ${READ_AND_WRITE}, p 0, *p .r1, p 0)'
  System::Alloc ${PATH_BUFFER}
  Pop $2
  System::Call 'kernel32::lstrcpyW(p r2, w ";")'
  IntPtrOp $3 $2 + 2
  System::Call 'advapi32::RegQueryValueExW(p r1, w "Path", p 0, p 0, p r3, *i ${PATH_LIMIT}) i .r0'
  ${If} $0 = 0
  ${OrIf} $0 = ${NO_SUCH_VALUE}
    System::Call 'kernel32::lstrlenW(p r3) i .r0'
    ${If} $0 > 0
      System::Call 'kernel32::lstrcatW(p r2, w ";")'
    ${EndIf}
    StrCpy $5 ";$INSTDIR;"
    System::Call 'shlwapi::StrStrIW(p r2, w r5) p .r4'
    !if ${wanted}
      ${If} $4 == 0
        StrCpy $5 "$INSTDIR;"
        System::Call 'kernel32::lstrcatW(p r2, w r5)'
        !insertmacro StorePath
      ${EndIf}
    !else
      ${If} $4 != 0
        StrLen $0 ";$INSTDIR"
        IntOp $0 $0 * 2
        IntPtrOp $5 $4 + $0
        System::Call 'kernel32::lstrlenW(p r5) i .r0'
        IntOp $0 $0 * 2
        IntOp $0 $0 + 2
        System::Call 'kernel32::RtlMoveMemory(p r4, p r5, p r0)'
        !insertmacro StorePath
      ${EndIf}
    !endif
  ${EndIf}
  System::Free $2
  System::Call 'advapi32::RegCloseKey(p r1)'
!macroend

; Writes the buffer back without its outer semicolons, and tells the desktop.
!macro StorePath
  System::Call 'kernel32::lstrlenW(p r3) i .r0'
  ${If} $0 = 0
    DeleteRegValue HKCU Environment Path
  ${Else}
    IntOp $0 $0 * 2
    IntPtrOp $5 $2 + $0
    System::Call '*$5(&i2 0)'
    System::Call 'advapi32::RegSetValueExW(p r1, w "Path", i 0, i ${EXPANDABLE_STRING}, p r3, i r0)'
  ${EndIf}
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=5000
!macroend
