//! The one lasting connection to the session bus.

use futures_util::{Stream, StreamExt};
use tokio::sync::OnceCell;
use zbus::Connection;
use zbus::fdo::DBusProxy;

pub async fn session() -> zbus::Result<&'static Connection> {
    static SESSION: OnceCell<Connection> = OnceCell::const_new();
    SESSION.get_or_try_init(Connection::session).await
}

/// The bus's own service, which knows who is on it.
pub async fn directory() -> zbus::Result<DBusProxy<'static>> {
    DBusProxy::new(session().await?).await
}

/// The unique names that had and now have a well-known name.
pub struct OwnerChange {
    pub old: Option<String>,
    pub new: Option<String>,
}

pub async fn owner_changes(name: &'static str) -> zbus::Result<impl Stream<Item = OwnerChange> + Unpin> {
    let changes = directory().await?.receive_name_owner_changed_with_args(&[(0, name)]).await?;
    Ok(changes.filter_map(|change| {
        std::future::ready(change.args().ok().map(|args| OwnerChange {
            old: args.old_owner().as_ref().map(ToString::to_string),
            new: args.new_owner().as_ref().map(ToString::to_string),
        }))
    }))
}
