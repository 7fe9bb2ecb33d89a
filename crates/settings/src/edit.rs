//! Changes one key in the text of a settings file, and keeps the user's comments and order.

use std::ops::Range;

use loopbell_model::Setting;
use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::schema::{self, SERVERS};

/// `None` if `source` is no TOML, or has something else where a table on the way to `key` belongs.
pub fn set(source: &str, key: &[&str], setting: &Setting) -> Option<String> {
    let mut document: DocumentMut = source.parse().ok()?;
    let (name, parent) = key.split_last()?;
    let table = table_for(&mut document, parent)?;
    match (table.get_mut(name).and_then(Item::as_value_mut), setting) {
        (Some(Value::Array(list)), Setting::List(items)) => update_list(list, items),
        (Some(value), _) if schema::setting(value).as_ref() == Some(setting) => {}
        (Some(value), _) => {
            let comments = value.decor().clone();
            *value = schema::value(setting);
            *value.decor_mut() = comments;
        }
        (None, _) => drop(table.insert(name, Item::Value(schema::value(setting)))),
    }
    Some(document.to_string())
}

/// Takes out a key, or a server with all its keys. Comments on lines of their own stay.
pub fn remove(source: &str, key: &[&str]) -> Option<String> {
    let document = Document::parse(source).ok()?;
    let (name, parent) = key.split_last()?;
    let (Some(holder), Some(item)) = (find(document.as_item(), parent), find(document.as_item(), key)) else {
        return Some(source.to_owned());
    };
    let lines: Vec<_> = match (holder, item) {
        (Item::Table(table), Item::Value(_)) => vec![entry_span(table, name)?],
        (Item::ArrayOfTables(_), Item::Table(server)) => {
            let heading = server.span().map(|span| span.start..span.start);
            heading.into_iter().chain(server.iter().filter_map(|(name, _)| entry_span(server, name))).collect()
        }
        _ => return remove_inline(source, parent, name),
    };
    let mut text = source.to_owned();
    for span in lines.into_iter().rev() {
        let start = text[..span.start].rfind('\n').map_or(0, |end| end + 1);
        let end = text[span.end..].find('\n').map_or(text.len(), |end| span.end + end + 1);
        text.replace_range(start..end, "");
    }
    Some(text)
}

fn remove_inline(source: &str, parent: &[&str], name: &str) -> Option<String> {
    let mut document: DocumentMut = source.parse().ok()?;
    if parent == SERVERS {
        let servers = table_for(&mut document, &SERVERS[..1])?.get_mut(SERVERS[1])?;
        let index = server_index(servers, name)?;
        servers.as_array_mut()?.remove(index);
    } else {
        table_for(&mut document, parent)?.remove(name);
    }
    Some(document.to_string())
}

fn entry_span(table: &Table, name: &str) -> Option<Range<usize>> {
    let (key, item) = table.get_key_value(name)?;
    Some(key.span()?.start..item.span()?.end)
}

pub fn find<'a>(root: &'a Item, key: &[&str]) -> Option<&'a Item> {
    key.iter().enumerate().try_fold(root, |item, (depth, name)| {
        if key[..depth] == SERVERS { item.get(server_index(item, name)?) } else { item.get(name) }
    })
}

fn server_index(servers: &Item, url: &str) -> Option<usize> {
    let mut urls = (0..).map_while(|index| servers.get(index)).map(|server| server.get("url").and_then(Item::as_str));
    urls.position(|known| known.is_some_and(|known| known.trim() == url.trim()))
}

/// Makes the tables that are missing on the way.
fn table_for<'a>(document: &'a mut DocumentMut, key: &[&str]) -> Option<&'a mut dyn TableLike> {
    let mut item = document.as_item_mut();
    for (depth, name) in key.iter().enumerate() {
        item = if key[..depth] == SERVERS {
            server_for(item, name)?
        } else {
            let mut table = Table::new();
            table.set_implicit(true);
            let fresh = match (key[..=depth] == SERVERS, item.is_inline_table()) {
                (true, true) => toml_edit::value(Array::new()),
                (true, false) => ArrayOfTables::new().into(),
                (false, true) => toml_edit::value(InlineTable::new()),
                (false, false) => table.into(),
            };
            item.as_table_like_mut()?.entry(name).or_insert(fresh)
        };
    }
    item.as_table_like_mut()
}

fn server_for<'a>(servers: &'a mut Item, url: &str) -> Option<&'a mut Item> {
    if server_index(servers, url).is_none() {
        let server = InlineTable::from_iter([("url", url.trim())]);
        match servers {
            Item::ArrayOfTables(blocks) => blocks.push(server.into_table()),
            _ => servers.as_array_mut()?.push(server),
        }
    }
    let index = server_index(servers, url)?;
    servers.get_mut(index)
}

/// Items that stay keep their places, and new ones follow the list's layout.
fn update_list(list: &mut Array, items: &[String]) {
    let before = |item: &Value| item.decor().prefix().and_then(|text| text.as_str()).unwrap_or_default().to_owned();
    let indent = list.iter().map(before).find_map(|text| Some(text[text.rfind('\n')?..].to_owned()));
    for index in (0..list.len()).rev() {
        if list.get(index).and_then(Value::as_str).is_some_and(|item| items.iter().any(|kept| kept == item)) {
            continue;
        }
        // The space before an item holds the comments above it, and the one that ends the line before.
        let space = before(&list.remove(index));
        let comments = &space[..space.rfind('\n').unwrap_or(0)];
        match list.get_mut(index) {
            Some(next) => {
                let own = before(next);
                let own = own.find('\n').map_or(&space[comments.len()..], |start| &own[start..]);
                next.decor_mut().set_prefix(format!("{comments}{own}"));
            }
            None if comments.is_empty() => {}
            None => {
                let end = list.trailing().as_str().unwrap_or_default();
                list.set_trailing(format!("{comments}{}", end.find('\n').map_or("\n", |start| &end[start..])));
            }
        }
    }
    for item in items {
        if list.iter().any(|known| known.as_str() == Some(item)) {
            continue;
        }
        let Some(indent) = &indent else {
            list.push(item);
            continue;
        };
        let end = list.trailing().as_str().unwrap_or_default().to_owned();
        let (comments, end) = end.split_at(end.rfind('\n').unwrap_or(0));
        list.push_formatted(Value::from(item).decorated(format!("{comments}{indent}"), ""));
        list.set_trailing(end);
    }
}
