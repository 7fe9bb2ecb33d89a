//! Whether anything on this desktop draws tray icons. Making an icon succeeds either way.

/// Reports at once, and again whenever a host comes or goes.
#[cfg(target_os = "linux")]
pub async fn watch(report: impl Fn(bool)) {
    use futures_util::StreamExt;

    const WATCHER: &str = "org.kde.StatusNotifierWatcher";
    let follow = async {
        let mut owners = crate::bus::owners(WATCHER).await?;
        report(crate::bus::directory().await?.name_has_owner(WATCHER.try_into()?).await?);
        while let Some(owner) = owners.next().await {
            report(owner.is_some());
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
