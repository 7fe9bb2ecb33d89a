#!/bin/sh
# An MCP server with two pages of tools. The first tool is named by its argument, and quotes $TOKEN.
# It notes each start in the file that $STARTS names.
echo "$1 $TOKEN" >>"${STARTS:-/dev/null}"
tool() {
  printf '{"name":"%s","description":"%s","inputSchema":{"type":"object","properties":{}}}' "$1" "$2"
}
while read -r line; do
  id=$(printf '%s' "$line" | sed -En 's/.*"id":([0-9]+|"[^"]*").*/\1/p')
  case $line in
  *'"initialize"'*)
    answer='"result":{"protocolVersion":"2025-03-26","capabilities":{"tools":{}},"serverInfo":{"name":"sample","version":"1"}}'
    ;;
  *'"cursor"'*) answer="\"result\":{\"tools\":[$(tool last 'The last one')]}" ;;
  *'"tools/list"'*) answer="\"result\":{\"tools\":[$(tool "$1" "Uses $TOKEN")],\"nextCursor\":\"2\"}" ;;
  *) answer='"error":{"code":-32601,"message":"No such method"}' ;;
  esac
  [ -z "$id" ] || printf '{"jsonrpc":"2.0","id":%s,%s}\n' "$id" "$answer"
done
