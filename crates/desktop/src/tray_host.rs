//! Whether anything on this desktop draws tray icons. Making an icon succeeds either way.

/// Reports at once, and again whenever a host comes or goes.
#[cfg(target_os = "linux")]
pub async fn watch(report: impl Fn(bool)) {
    use futures_util::StreamExt;

    const WATCHER: &str = "org.kde.StatusNotifierWatcher";
    let follow = async {
        let mut changes = crate::bus::owner_changes(WATCHER).await?;
        report(crate::bus::directory().await?.name_has_owner(WATCHER.try_into()?).await?);
        while let Some(change) = changes.next().await {
            report(change.new.is_some());
        }
        zbus::Result::Ok(())
    };
    if follow.await.is_err() {
        report(false);
    }
}

/// Reports at once: the menu bar and the notification area are always there.
#[cfg(not(target_os = "linux"))]
pub async fn watch(report: impl Fn(bool)) {
    report(true);
}
