## Changes

changes-need-bridge = Recording changes needs the bridge. Edits made without it cannot be rolled back here.
changes-empty = No changes recorded
changes-empty-hint = Each edit that an agent makes is listed here, ready to be rolled back.
changes-of = Only the changes of “{ $title }”
changes-all = Show all
changes-older = Show older
change-detail = The change
change-rolled-back = Rolled back
roll-back = Roll back
undo-rollback = Undo rollback
outcome-rolled-back = The change was rolled back.
outcome-undone = The rollback was undone.
outcome-restored = Restored
outcome-removed = Removed
