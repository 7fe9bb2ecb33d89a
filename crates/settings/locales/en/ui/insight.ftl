diff-syntax-error = This edit seems to add a syntax error at line { $line }.
diff-removes = “{ $name }” is removed, and still used in { $count ->
        [one] 1 place
       *[other] { $count } places
    }.
diff-redeclares = “{ $name }” is re-declared, and used in { $count ->
        [one] 1 place
       *[other] { $count } places
    }.
diff-callers = Callers of { $name }
diff-caller-by-name = by name only
diff-callers-more = and { $count } more
diff-needs-index = Other files may use what changes here.
diff-needs-index-hint = Turn on the code index for this project in Settings to see which.
