# shellcheck shell=bash
# shellcheck disable=SC2016 # backquotes are Markdown
# The manual's links lead somewhere, and the README leads to every page.

# The anchors that a page's headings get.
list_anchors() {
    sed -n '/^```/,/^```/d; s/^#\+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'
}

list_links() {
    sed '/^```/,/^```/d; s/`[^`]*`/code/g' "$1" | grep -Po '\]\(\K[^):]+(?=\))' || true
}

# find_broken_links PAGE...
find_broken_links() {
    local page link target
    for page in "$@"; do
        while read -r link; do
            target=$(dirname "$page")/${link%#*}
            [[ $link != \#* ]] || target=$page
            [[ -e $target ]] && { [[ $link != *\#* ]] || grep -qxF -- "${link#*\#}" <(list_anchors "$target"); } ||
                echo "$page: $link"
        done < <(list_links "$page")
    done
}

test_each_link_leads_somewhere() {
    printf '%s\n' '# A `b.c`' '[ok](#a-bc) [no](#b) [no](absent.md)' >page.md
    expect_equal 'page.md: #b page.md: absent.md' "$(find_broken_links page.md | paste -sd ' ')"
    expect_equal '' "$(cd "$HEDDLE_SOURCE" && find_broken_links ./*.md docs/*.md {bench,examples}/README.md)"
}

test_the_readme_leads_to_every_page() {
    local page
    list_links "$HEDDLE_SOURCE/README.md" >links
    for page in "$HEDDLE_SOURCE"/docs/*.md; do
        expect_match links "^docs/${page##*/}(#|$)"
    done
}
