//! The COM class by which Windows reports a click. A toast's own event ends once it is in the notification centre.

use std::ffi::c_void;

use windows::Win32::Foundation::CLASS_E_NOAGGREGATION;
use windows::Win32::System::Com::{
    CLSCTX_LOCAL_SERVER, CoIncrementMTAUsage, CoRegisterClassObject, IClassFactory, IClassFactory_Impl,
    REGCLS_MULTIPLEUSE,
};
use windows::Win32::UI::Notifications::{
    INotificationActivationCallback, INotificationActivationCallback_Impl, NOTIFICATION_USER_INPUT_DATA,
};
use windows_core::{BOOL, GUID, IUnknown, Interface, PCWSTR, Ref, Result, implement};

use crate::notifications::clicks::Clicks;

pub const CLASS: GUID = GUID::from_u128(0x11b47c33_ebfe_4980_8d8e_15cbe1d0c858);

/// Serves the class until the process ends. No program is registered for it, so a click never starts one.
pub fn serve(clicks: Clicks) -> Result<()> {
    let factory: IClassFactory = Factory(clicks).into();
    // SAFETY: the class is a constant, and COM keeps its own reference to the factory. The multithreaded apartment,
    // which calls on threads of its own, is kept for good.
    unsafe {
        CoIncrementMTAUsage()?;
        CoRegisterClassObject(&CLASS, &factory, CLSCTX_LOCAL_SERVER, REGCLS_MULTIPLEUSE).map(drop)
    }
}

#[implement(IClassFactory)]
struct Factory(Clicks);

impl IClassFactory_Impl for Factory_Impl {
    fn CreateInstance(&self, outer: Ref<IUnknown>, wanted: *const GUID, object: *mut *mut c_void) -> Result<()> {
        if !outer.is_null() {
            return Err(CLASS_E_NOAGGREGATION.into());
        }
        let activator: INotificationActivationCallback = Activator(self.0.clone()).into();
        // SAFETY: COM passes an interface's id, and a place for the pointer.
        unsafe { activator.query(wanted, object) }.ok()
    }

    fn LockServer(&self, _: BOOL) -> Result<()> {
        Ok(())
    }
}

#[implement(INotificationActivationCallback)]
struct Activator(Clicks);

impl INotificationActivationCallback_Impl for Activator_Impl {
    fn Activate(&self, _: &PCWSTR, arguments: &PCWSTR, _: *const NOTIFICATION_USER_INPUT_DATA, _: u32) -> Result<()> {
        if !arguments.is_null() {
            // SAFETY: it is a text that ends in a NUL, and lives for the length of the call.
            self.0.report(&String::from_utf16_lossy(unsafe { arguments.as_wide() }));
        }
        Ok(())
    }
}
