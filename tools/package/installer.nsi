; Installs for one user, and so needs no administrator. `run.py package` adds VERSION and OutFile.
Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
Name "linreg-gui"
InstallDir "$LOCALAPPDATA\Programs\linreg-gui"

!include MUI2.nsh
!define APP "$INSTDIR\linreg-gui-app.exe"
!define CLASSES "Software\Classes"
!define KIND "linreg-gui.experiment"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\linreg-gui"
!define MUI_ICON "..\build\icon.ico"
!define MUI_FINISHPAGE_RUN "${APP}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString InUse ${LANG_ENGLISH} "linreg-gui is open. Close it, then press Retry."
LangString InUse ${LANG_SIMPCHINESE} "linreg-gui 正在运行。请先关闭它，再点“重试”。"

; A program that is running cannot be deleted, and must not lose its libraries.
!macro RemoveProgram
  again:
  ClearErrors
  Delete "${APP}"
  Delete "$INSTDIR\linreg-gui.exe"
  IfErrors 0 gone
  MessageBox MB_RETRYCANCEL $(InUse) /SD IDCANCEL IDRETRY again
  Abort
  gone:
  RMDir /r "$INSTDIR\_internal"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "linreg-gui\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  SetOutPath "$DOCUMENTS" ; where the shortcut starts, so that nothing is saved among the program's files
  CreateShortcut "$SMPROGRAMS\linreg-gui.lnk" "${APP}"
  WriteRegStr HKCU "${CLASSES}\.linreg" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "linreg-gui"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${APP},0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${APP}" "%1"'
  WriteRegStr HKCU "${ENTRY}" "DisplayName" "linreg-gui"
  WriteRegStr HKCU "${ENTRY}" "DisplayVersion" "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" "DisplayIcon" "${APP}"
  WriteRegStr HKCU "${ENTRY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
  !insertmacro TellExplorer
SectionEnd

; The user's own files, preferences and copies of unsaved work stay.
Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\NOTICES.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\linreg-gui.lnk"
  DeleteRegKey HKCU "${CLASSES}\.linreg"
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${ENTRY}"
  !insertmacro TellExplorer
SectionEnd
