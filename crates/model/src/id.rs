use serde::{Deserialize, Serialize};
use ts_rs::TS;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
        pub struct $name(pub String);

        impl From<&str> for $name {
            fn from(id: &str) -> Self {
                Self(id.to_owned())
            }
        }

        impl crate::Names for $name {
            fn each_name(&mut self, visit: &mut dyn FnMut(&mut String)) {
                visit(&mut self.0);
            }
        }

        impl AsRef<str> for $name {
            fn as_ref(&self) -> &str {
                &self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(&self.0)
            }
        }
    )*};
}

ids! {
    SessionId,
    AskId,
    /// The same event keeps the same id across restarts, so nothing rings twice.
    AlertId,
    ChangeId,
    MessageId,
    RollbackId,
    /// One tool call of an agent.
    CallId,
    /// The process that runs a session. Actions for the session go only there.
    OwnerId,
}
