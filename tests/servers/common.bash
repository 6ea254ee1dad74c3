# shellcheck shell=bash
# shellcheck source=tests/remote/common.bash
source "$HEDDLE_SOURCE/tests/remote/common.bash"

# set_site LINE...
set_site() {
    export HEDDLE_SITE
    HEDDLE_SITE=$(top)/site/site.yaml
    put "$HEDDLE_SITE" "$@"
}

# A command that lasts until the test makes the file of this name, beside the project.
until_there_is() {
    echo "until test -e $(top)/$1; do sleep 0.02; done"
}

# has_lines N FILE
has_lines() {
    [[ -f $2 && $(wc -l <"$2") == "$1" ]]
}

# Tools of one's own need no build, so they make the quickest runs.
# shellcheck disable=SC2034 # the tests use it
no_built_in='race: false, memory: false, profile: false'
