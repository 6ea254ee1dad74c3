# Reads the code map, and then the paths of the code's files, one a line. See check-map.
#
#   row_of[FOLDER]       the row that describes a folder: its own, or one that names it as `sub/`
#   allowed[ROW, NAME]   NAME is a row, a folder or a file that the row may use
#   named[PATH]          the line of the map that mentions a path

function complain(where, what) {
    print where ": " what
    failed = 1
}

function parent(path) {
    return sub(/\/[^\/]*$/, "", path) ? path : ""
}

function normal(path) {
    while (sub(/\/\.\//, "/", path) || sub(/[^\/.]+\/\.\.\//, "", path))
        continue
    return path
}

function tree_of(path) {
    return path ~ /^web\// ? "web/src" : substr(path, 1, index(path "/", "/") - 1)
}

# Fills `names` with what a cell has in backquotes, and returns their number.
function quoted(cell, names,    parts, count, i) {
    count = int(split(cell, parts, "`") / 2)
    for (i = 1; i <= count; i++)
        names[i] = parts[2 * i]
    return count
}

function add_folder(folder, row) {
    row_of[folder] = row
    named[folder] = FNR
}

function add_row(row, job, uses,    names, i, path) {
    add_folder(row, row)
    for (i = quoted(job, names); i; i--)
        if (sub(/\/$/, "", names[i]))
            add_folder(row "/" names[i], row)
    for (i = quoted(uses, names); i; i--) {
        path = names[i] ~ /^(include|runtime)(\/|$)/ ? names[i] : tree_of(row) "/" names[i]
        allowed[row, path] = 1
        named[path] = FNR
    }
}

# What a line of C, TypeScript or CSS includes or imports; or "".
function mention_in(line) {
    if (!sub(/^[ \t]*#[ \t]*include[ \t]*[<"]/, "", line) &&
        !sub(/^(.* from |@?import |.*import\()"\./, ".", line))
        return ""
    sub(/[">].*/, "", line)
    return line
}

# The file that `user` means by a name; or "", if it is not one of ours.
function resolve(user, name,    folders, endings, i, j, path) {
    split(parent(user) " " tree_of(user) " runtime include src", folders, " ")
    split(",.ts,.tsx", endings, ",")
    for (i = 1; i in folders; i++)
        for (j = 1; j in endings; j++)
            if ((path = normal(folders[i] "/" name) endings[j]) in is_file)
                return path
    return ""
}

function may_use(row, file,    owner) {
    owner = row_of[parent(file)]
    return owner == row || (row, owner) in allowed || (row, parent(file)) in allowed ||
        (row, file) in allowed
}

function check_uses(file,    row, line, number, name, used) {
    row = row_of[parent(file)]
    while ((getline line <file) > 0) {
        number++
        if ((name = mention_in(line)) && (used = resolve(file, name)) && !may_use(row, used))
            complain(file ":" number, row " may not use " used)
    }
    close(file)
}

FILENAME == "ARCHITECTURE.md" {
    if (/^## /)
        in_map = $0 == "## Code map"
    if (in_map && /^\| `/) {
        split($0, cells, "|")
        for (i = quoted(cells[2], rows); i; i--)
            add_row(rows[i], cells[3], cells[4])
    }
    next
}

{
    files[++file_count] = $0
    is_file[$0] = exists[$0] = exists[parent($0)] = 1
    if (!/\/CMakeLists\.txt$/ && !(parent($0) in row_of)) {
        complain(parent($0), "the code map lacks this folder")
        row_of[parent($0)] = parent($0)
    }
}

END {
    for (i = 1; i <= file_count; i++)
        check_uses(files[i])
    for (path in named)
        if (!(path in exists) && system("test -e '" path "'"))
            complain("ARCHITECTURE.md:" named[path], "there is no " path)
    exit failed
}
