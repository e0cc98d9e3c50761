#!/bin/sh
# Fails if the manual links to a file or a heading that is not there, or the source names a page
# that is not.
set -eu

# Each heading of a page, as the anchor that GitHub gives it.
# shellcheck disable=SC2016 # The backquotes are Markdown's.
anchors() {
    sed -n '/^`\{3\}/,/^`\{3\}/d; s/^#\{1,\} //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'
}

broken=$(
    grep -o '](\([^)]*\))' README.md docs/*.md | sed 's/:](/ /; s/)$//' | while read -r page link; do
        case $link in
        http*) continue ;;
        '#'*) file=$page ;;
        *) file=$(dirname "$page")/${link%%#*} ;;
        esac
        case $link in
        *'#'*) [ -f "$file" ] && anchors "$file" | grep -q -x -e "${link#*#}" ;;
        *) [ -e "$file" ] ;;
        esac || echo "$page: $link"
    done
    grep -r -o 'docs/[a-z-]*\.md' Makefile mk src mapcc tools tests | while IFS=: read -r source page; do
        [ -f "$page" ] || echo "$source: $page"
    done
)
[ -z "$broken" ] || { printf 'Broken links:\n%s\n' "$broken" >&2 && exit 1; }
