help-diff-insights = Show only the function around each hunk, added syntax errors, and the callers of what is removed or re-declared
insight-none = There is nothing to say about its structure.
insight-late = Its structure is still being read. To wait for that, run `loopbell diff --insights { $id }`.
insight-hunk = Hunk { $number } is in { $name }.
insight-error = This edit seems to add a syntax error at { $place }.
insight-removed = { $name } is removed, and still used in { $count ->
        [one] 1 place
       *[other] { $count } places
    }:
insight-redeclared = { $name } is re-declared as `{ $signature }`, and used in { $count ->
        [one] 1 place
       *[other] { $count } places
    }:
insight-by-name = { $place } (by name only)
insight-more = and { $count } more
insight-needs-index = Other files may use what changes in { $path }. To list them, run `loopbell index on`.
