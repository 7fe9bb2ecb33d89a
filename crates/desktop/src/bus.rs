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

/// Each change of the owner of `name`, as its new unique name; `None` when nobody has it.
pub async fn owners(name: &'static str) -> zbus::Result<impl Stream<Item = Option<String>> + Unpin> {
    let changes = directory().await?.receive_name_owner_changed_with_args(&[(0, name)]).await?;
    Ok(changes.map(|change| change.args().ok()?.new_owner().as_ref().map(ToString::to_string)))
}
