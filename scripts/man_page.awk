# PROGRAM --help | awk -v version=V -f man_page.awk - man/PROGRAM.1.in
# Fills in a man page, so that its options are always the program's own.

function literal(text,    parts, count, i, escaped) {
    count = split(text, parts, /\\/)
    for (i = 1; i <= count; i++)
        escaped = escaped (i > 1 ? "\\e" : "") parts[i]
    gsub(/-/, "\\-", escaped)
    return "\\&" escaped
}

NR == 1 { sub(/^Usage: /, ""); synopsis = literal($0); next }
NR == FNR && !past_summary && sub(/^ +/, "") { synopsis = synopsis "\n.br\n" literal($0); next }
NR == FNR && !past_summary { past_summary = $0 == ""; next }
NR == FNR && sub(/^Exit status: /, "") { status = literal($0); next }
NR == FNR && $0 == "" { gap = "\n"; next }
NR == FNR { options = options gap literal($0) "\n"; gap = ""; next }

$0 == "@SYNOPSIS@" { print synopsis; next }
$0 == "@OPTIONS@" { printf ".nf\n%s.fi\n", options; next }
$0 == "@STATUS@" { print status; next }
{ sub(/@VERSION@/, version); print }

END { exit !status }
