//! Which machine a request is for.

use std::collections::BTreeSet;

use loopbell_api::{Excerpt, PromptRequest, Request};
use loopbell_model::{Names, split_label};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Here,
    Host(String),
    /// It names things on several machines.
    Mixed,
}

/// Takes the labels off a request that is for a host.
pub fn route(request: &mut Request) -> Route {
    // A window is opened here, whatever it shows.
    if matches!(request, Request::Show { .. }) {
        return Route::Here;
    }
    // A quote has its text with it, so it may be from any machine.
    let origin = origin_of(request).and_then(Option::take);
    let mut places = BTreeSet::new();
    request.each_name(&mut |name| {
        places.insert(split_label(name).map(|(host, _)| host.to_owned()));
    });
    let route = match places.pop_first().flatten() {
        _ if !places.is_empty() => Route::Mixed,
        Some(host) => Route::Host(host),
        None => Route::Here,
    };
    let origin = match &route {
        Route::Host(host) => {
            request.each_name(&mut |name| drop(name.drain(..=host.len())));
            origin.map(|origin| as_seen_from(host, origin))
        }
        _ => origin,
    };
    origin_of(request).into_iter().zip([origin]).for_each(|(place, origin)| *place = origin);
    route
}

fn origin_of(request: &mut Request) -> Option<&mut Option<Excerpt>> {
    let Request::Prompt(PromptRequest::Prompt(prompt)) = request else { return None };
    prompt.quote.as_mut().map(|quote| &mut quote.origin)
}

/// The same path may be another file there, so one from elsewhere goes by its name alone.
fn as_seen_from(host: &str, Excerpt { path, lines }: Excerpt) -> Excerpt {
    let path = match split_label(&path.to_string_lossy()) {
        Some((from, there)) if from == host => there.into(),
        _ => path.file_name().unwrap_or_default().into(),
    };
    Excerpt { path, lines }
}
