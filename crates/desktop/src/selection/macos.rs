//! The focused element's selected text, through the Accessibility API.

use std::ptr::{self, NonNull};
use std::sync::Once;

use objc2_application_services::{
    AXError, AXIsProcessTrusted, AXIsProcessTrustedWithOptions, AXUIElement, kAXTrustedCheckOptionPrompt,
};
use objc2_core_foundation::{CFBoolean, CFDictionary, CFRetained, CFString, CFType};

use super::Error;

pub fn read() -> Result<String, Error> {
    // SAFETY: it takes no arguments and may be called from any thread.
    if !unsafe { AXIsProcessTrusted() } {
        static ASKED: Once = Once::new();
        ASKED.call_once(ask_for_access);
        return Err(Error::NotPermitted);
    }
    Ok(selected_text().unwrap_or_default())
}

/// Shows the system's dialog, which also puts loopbell on the list in System Settings.
fn ask_for_access() {
    // SAFETY: the key is a constant of the framework, and its value is documented to be a boolean.
    unsafe {
        let options = CFDictionary::from_slices(&[kAXTrustedCheckOptionPrompt], &[CFBoolean::new(true)]);
        AXIsProcessTrustedWithOptions(Some(options.as_opaque()));
    }
}

fn selected_text() -> Option<String> {
    // SAFETY: it takes no arguments and always gives an element.
    let system = unsafe { AXUIElement::new_system_wide() };
    let focused = attribute(&system, "AXFocusedUIElement", None)?.downcast::<AXUIElement>().ok()?;
    let text = |name, parameter| Some(attribute(&focused, name, parameter)?.downcast::<CFString>().ok()?.to_string());
    if let Some(plain) = text("AXSelectedText", None).filter(|plain| !plain.is_empty()) {
        return Some(plain);
    }
    // Web pages give their selection only as a range of markers.
    let range = attribute(&focused, "AXSelectedTextMarkerRange", None)?;
    text("AXStringForTextMarkerRange", Some(&range))
}

fn attribute(element: &AXUIElement, name: &str, parameter: Option<&CFType>) -> Option<CFRetained<CFType>> {
    let name = CFString::from_str(name);
    let mut value = ptr::null();
    let out = NonNull::from(&mut value);
    // SAFETY: `out` points to a live local. Both calls follow the Copy rule, so on success we own one reference.
    unsafe {
        let status = match parameter {
            Some(parameter) => element.copy_parameterized_attribute_value(&name, parameter, out),
            None => element.copy_attribute_value(&name, out),
        };
        NonNull::new(value.cast_mut()).filter(|_| status == AXError::Success).map(|value| CFRetained::from_raw(value))
    }
}
