# Turns a program's --help into the first part of its manual page, so that the two cannot differ.
# Takes the variables `name` and `version`.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/`/, "", text)
    sub(/^ +/, "", text)
    return "\\&" text
}

function start(heading) {
    section = heading
    print ".SH " toupper(heading)
}

NR == 1 { usage = substr($0, length("Usage: " name) + 2); next }

NR == 2 {
    summary = $0
    sub(/\.( .*)?$/, "", summary)
    print ".TH " toupper(name) " 1 \"\" \"Downrange " version "\" \"Downrange\""
    print ".nh\n.ad l\n.SH NAME\n" name " \\- " tolower(substr(summary, 1, 1)) substr(summary, 2)
    print ".SH SYNOPSIS\n.B " name "\n" escaped(usage)
    start("Description")
}

/^[A-Z][a-z ]*:$/ {
    start(substr($0, 1, length($0) - 1))
    if (section == "Exit status")
        print ".nf"
    next
}

/^$/ { gap = 1; next }

# An item: its term, and perhaps after two spaces the start of its text.
/^  [^ ]/ && section != "Exit status" {
    if (section == "Description")
        start("Options")
    line = substr($0, 3)
    split_at = index(line "  ", "  ")
    print ".TP\n.B \"" escaped(substr(line, 1, split_at - 1)) "\""
    if (split_at <= length(line))
        print escaped(substr(line, split_at))
    gap = 0
    next
}

{
    if (gap && section == "Description")
        print ".PP"
    print escaped($0)
    gap = 0
}

END { print ".fi" }
