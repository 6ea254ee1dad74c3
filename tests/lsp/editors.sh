# shellcheck shell=bash
# Real editors, with the files that are installed for them. NVIM may name another Neovim.

editors=$(dirname "$HEDDLE")/../lib/heddle/editors

# An engine that is still ending may write there once more.
remove_project() {
    for _ in {1..50}; do
        rm -rf "my projé" 2>/dev/null && sleep 0.1 && [[ ! -e "my projé" ]] && return
        sleep 0.1
    done
}

enter_project() {
    export HOME=$PWD/home
    export XDG_CONFIG_HOME=$HOME/config XDG_DATA_HOME=$HOME/data XDG_STATE_HOME=$HOME/state
    PATH=$(dirname "$HEDDLE"):$PATH
    mkdir "$HOME" "my projé"
    at_exit remove_project
    cat >"my projé/sum.c" <<'END'
#include <cilk/cilk.h>
int total;
static void add(void) {
    /* é😀 */ total = 1;
}
int main(void) {
    cilk_spawn add();
    int seen = total;
    cilk_sync;
    return seen < 0;
}
END
    printf 'version: 1\nsources: [sum.c]\n' >"my projé/heddle.yaml"
    (cd "my projé" && heddle trust >/dev/null)
}

test_neovim_shows_a_race_and_clears_it() {
    enter_project
    run "${NVIM:-nvim}" --clean --headless -n --cmd "set runtimepath+=$editors/nvim" \
        "my projé/sum.c" -S "$HERE/neovim.lua"
    expect_match out '^the race has gone$'
}

test_emacs_shows_a_race_and_clears_it() {
    enter_project
    run emacs --batch -f package-initialize -L "$editors/emacs" -l "$HERE/emacs.el"
    expect_match out '^the race has gone$'
}

test_clangd_reads_cilk() {
    export XDG_CONFIG_HOME=$PWD/config
    mkdir "it's here" && cp -r "$(dirname "$HEDDLE")"/../{bin,lib} "it's here"
    cat >sum.c <<'END'
#include <cilk/cilk.h>
#include <cilk/cilk_api.h>
static void zero(void *view) { *(int *)view = 0; }
static void plus(void *left, void *right) { *(int *)left += *(int *)right; }
int cilk_reducer(zero, plus) total;
int main(void) {
    cilk_scope {
        int workers = cilk_spawn __cilkrts_get_nworkers();
#pragma cilk grainsize 4
        cilk_for (int i = 0; i < 9; i++)
            total += i;
        cilk_sync;
        total += workers;
    }
}
END
    printf '%s\n' -Wall -Werror -fopencilk >compile_flags.txt
    local check=(clangd --check=sum.c --check-lines=1)
    ! "${check[@]}" 2>err || fail "clangd needs no settings"
    "it's here/bin/heddle" lsp --clangd-settings >.clangd
    run "${check[@]}"
    expect_match err ' 0 errors'
}
