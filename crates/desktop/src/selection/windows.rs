//! The focused element's selected text, through UI Automation.

use windows::Win32::System::Com::{
    CLSCTX_INPROC_SERVER, COINIT_MULTITHREADED, CoCreateInstance, CoInitializeEx, CoUninitialize,
};
use windows::Win32::UI::Accessibility::{CUIAutomation8, IUIAutomation, IUIAutomationTextPattern, UIA_TextPatternId};

use super::Anchor;
use crate::transfer::{Content, Error};

/// UI Automation is part of Windows, and needs no permission.
pub fn check() -> Result<(), Error> {
    Ok(())
}

pub fn read(anchor: Anchor, max_bytes: usize) -> Result<Content, Error> {
    // SAFETY: the caller gives this a thread of its own, and every COM object is dropped before COM is shut down.
    let text = unsafe {
        CoInitializeEx(None, COINIT_MULTITHREADED).ok().and_then(|()| {
            let text = selected_text(anchor, max_bytes).map_err(|error| error.code());
            CoUninitialize();
            Ok(text?)
        })
    };
    text.map_err(|error| Error::Failed(error.message()))
}

fn selected_text(anchor: Anchor, max_bytes: usize) -> windows::core::Result<Content> {
    // SAFETY: COM runs on this thread, and these calls take no pointers of ours.
    unsafe {
        // The older class finds no text in a classic edit box, and waits long for a frozen program.
        let automation: IUIAutomation = CoCreateInstance(&CUIAutomation8, None, CLSCTX_INPROC_SERVER)?;
        let mut element = automation.GetFocusedElement()?;
        drop(anchor);
        if element.CurrentIsPassword()?.as_bool() {
            return Ok(Content::Secret);
        }
        // In a web page the focus is on a link or a button, and the text belongs to the document around it.
        let tree = automation.ControlViewWalker()?;
        let pattern = loop {
            if let Ok(pattern) = element.GetCurrentPatternAs::<IUIAutomationTextPattern>(UIA_TextPatternId) {
                break pattern;
            }
            let Ok(parent) = tree.GetParentElement(&element) else { return Ok(Content::Empty) };
            element = parent;
        };
        let Ok(ranges) = pattern.GetSelection() else { return Ok(Content::Empty) };
        // A text that is cut here is refused as too large.
        let most = i32::try_from(max_bytes).map_or(-1, |most| most.saturating_add(1));
        let parts = (0..ranges.Length()?).map(|index| Ok(ranges.GetElement(index)?.GetText(most)?.to_string()));
        Ok(Content::Text(parts.collect::<windows::core::Result<Vec<_>>>()?.join("\n")))
    }
}
