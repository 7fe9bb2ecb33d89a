//! The focused element's selected text, through the Accessibility API.

use std::ptr::{self, NonNull};
use std::sync::Once;

use objc2_application_services::{
    AXError, AXIsProcessTrusted, AXIsProcessTrustedWithOptions, AXUIElement, kAXTrustedCheckOptionPrompt,
};
use objc2_core_foundation::{CFBoolean, CFDictionary, CFRetained, CFString, CFType};

use super::Anchor;
use crate::transfer::{Content, Error};

pub fn check() -> Result<(), Error> {
    // SAFETY: it takes no arguments and may be called from any thread.
    unsafe { AXIsProcessTrusted() }.then_some(()).ok_or(Error::NotPermitted)
}

pub fn read(anchor: Anchor, _max_bytes: usize) -> Result<Content, Error> {
    static ASKED: Once = Once::new();
    check().inspect_err(|_| ASKED.call_once(ask_for_access))?;
    let Some(focused) = focused_element() else { return Ok(Content::Empty) };
    if text(&focused, "AXSubrole", None).as_deref() == Some("AXSecureTextField") {
        return Ok(Content::Secret);
    }
    drop(anchor);
    Ok(selected_text(&focused).map_or(Content::Empty, Content::Text))
}

/// Shows the system's dialog, which also puts loopbell on the list in System Settings.
fn ask_for_access() {
    // SAFETY: the key is a constant of the framework, and its value is documented to be a boolean.
    unsafe {
        let options = CFDictionary::from_slices(&[kAXTrustedCheckOptionPrompt], &[CFBoolean::new(true)]);
        AXIsProcessTrustedWithOptions(Some(options.as_opaque()));
    }
}

fn focused_element() -> Option<CFRetained<AXUIElement>> {
    // SAFETY: it takes no arguments and always gives an element.
    let system = unsafe { AXUIElement::new_system_wide() };
    let element = |of: &AXUIElement, name| attribute(of, name, None)?.downcast::<AXUIElement>().ok();
    if let Some(app) = element(&system, "AXFocusedApplication") {
        // Chrome describes its pages once it is asked for its role, and Electron once this is on. Others refuse it.
        attribute(&app, "AXRole", None);
        // SAFETY: the attribute is documented to be a boolean.
        unsafe { app.set_attribute_value(&CFString::from_str("AXManualAccessibility"), CFBoolean::new(true)) };
    }
    element(&system, "AXFocusedUIElement")
}

fn selected_text(focused: &AXUIElement) -> Option<String> {
    if let Some(plain) = text(focused, "AXSelectedText", None).filter(|plain| !plain.is_empty()) {
        return Some(plain);
    }
    // Web pages give their selection only as a range of markers.
    let range = attribute(focused, "AXSelectedTextMarkerRange", None)?;
    text(focused, "AXStringForTextMarkerRange", Some(&range))
}

fn text(element: &AXUIElement, name: &str, parameter: Option<&CFType>) -> Option<String> {
    Some(attribute(element, name, parameter)?.downcast::<CFString>().ok()?.to_string())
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
