//! What the selection and the clipboard share: another program hands something over, and may be slow or frozen.

use std::time::Duration;

use tokio::sync::oneshot;

#[cfg(target_os = "linux")]
pub(crate) mod linux;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    Text(String),
    Png(Vec<u8>),
    /// Nothing, or nothing but white space.
    Empty,
    /// It is marked as a password, so it was not read.
    Secret,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("it is too large")]
    TooLarge,
    #[error("the program that has it does not answer")]
    TimedOut,
    #[error("accessibility access was not granted")]
    NotPermitted,
    #[error("the desktop has neither data control nor XWayland")]
    Unsupported,
    #[error("{0}")]
    Failed(String),
}

impl Error {
    pub(crate) fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub patience: Duration,
    pub max_bytes: usize,
}

/// Starts `read` at once, on a thread of its own that is left behind if it takes too long.
pub(crate) fn start(
    limits: Limits,
    read: impl FnOnce() -> Result<Content, Error> + Send + 'static,
) -> impl Future<Output = Result<Content, Error>> + Send + 'static {
    let (answer, answered) = oneshot::channel();
    std::thread::spawn(move || answer.send(read()));
    async move {
        let answer = tokio::time::timeout(limits.patience, answered).await.map_err(|_| Error::TimedOut)?;
        match answer.map_err(Error::failed)?? {
            Content::Text(text) if text.len() > limits.max_bytes => Err(Error::TooLarge),
            Content::Png(image) if image.len() > limits.max_bytes => Err(Error::TooLarge),
            Content::Text(text) if text.trim().is_empty() => Ok(Content::Empty),
            content => Ok(content),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn passed(content: Content, max_bytes: usize) -> Result<Content, Error> {
        start(Limits { patience: Duration::from_secs(60), max_bytes }, || Ok(content)).await
    }

    #[tokio::test]
    async fn content_is_kept_whole_up_to_the_cap_and_refused_past_it() {
        for content in [Content::Text(" 目\r\n".into()), Content::Png(vec![0; 6])] {
            assert_eq!(passed(content.clone(), 6).await, Ok(content.clone()));
            assert_eq!(passed(content, 5).await, Err(Error::TooLarge));
        }
    }

    #[tokio::test]
    async fn white_space_is_nothing() {
        assert_eq!(passed(Content::Text(" \n".into()), 9).await, Ok(Content::Empty));
    }

    #[tokio::test]
    async fn a_frozen_program_is_given_up_on() {
        let frozen = || loop {
            std::thread::park();
        };
        let limits = Limits { patience: Duration::from_millis(10), max_bytes: 9 };
        assert_eq!(start(limits, frozen).await, Err(Error::TimedOut));
    }
}
