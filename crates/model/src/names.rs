//! Ids and paths, and the label that says which machine they are from: `devbox:/srv/shop`, `devbox:ses_12`.

use std::path::PathBuf;
use std::sync::Arc;

pub use loopbell_derive::Names;

/// A value whose ids and paths can be found by their types. Every wire type has it, so none crosses unlabelled.
pub trait Names {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String));
}

/// One letter would read as a drive on Windows, and a leading dash as an option of `ssh`.
pub fn is_host_name(name: &str) -> bool {
    (2..=100).contains(&name.len())
        && name.starts_with(|first: char| first.is_ascii_alphanumeric())
        && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "._-@".contains(letter))
}

/// The host and the name that it uses itself; `None` for an id or a path of this machine.
pub fn split_label(name: &str) -> Option<(&str, &str)> {
    name.split_once(':').filter(|(host, _)| is_host_name(host))
}

impl Names for PathBuf {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
        // A path on the wire is always UTF-8.
        let mut text = self.to_string_lossy().into_owned();
        visit(&mut text);
        *self = text.into();
    }
}

impl<T: Names> Names for Option<T> {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.iter_mut().for_each(|item| item.each_name(visit));
    }
}

impl<T: Names> Names for Vec<T> {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.iter_mut().for_each(|item| item.each_name(visit));
    }
}

impl<T: Names> Names for Box<T> {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
        T::each_name(self, visit);
    }
}

impl<T: Names + Clone> Names for Arc<T> {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
        Arc::make_mut(self).each_name(visit);
    }
}

impl<A: Names, B: Names> Names for (A, B) {
    fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
        self.0.each_name(visit);
        self.1.each_name(visit);
    }
}

macro_rules! nameless {
    ($($type:ty),*) => {$(
        impl Names for $type {
            fn each_name(&mut self, _: &mut dyn FnMut(&mut String)) {}
        }
    )*};
}

nameless!(String, bool, u8, u16, u32, u64, usize, i64);
