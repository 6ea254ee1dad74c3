# shellcheck shell=bash
# The code keeps to the code map in ARCHITECTURE.md, and the check notices when it does not.

test_the_code_keeps_to_the_map() {
    run_quietly "$HERE/check-map" "$HEDDLE_SOURCE"
}

# put FILE LINE...
put() {
    mkdir -p "$(dirname "tree/$1")"
    printf '%s\n' "${@:2}" >>"tree/$1"
}

make_sound_tree() {
    mkdir -p tree
    cat >tree/ARCHITECTURE.md <<'END'
## Code map
| `include` | Headers | |
| `runtime/probe` | Listens | `include` |
| `src/low` | Helps | |
| `src/high` | Decides, with `inner/` | `low`, `runtime/probe/format.h` |
| `web/src/model` | Reads | |
| `web/src/view` | Draws | `model` |
## Decisions
| `src/elsewhere` | Is no row of the map | |
END
    put include/user.h '#include <stdio.h>'
    put runtime/probe/format.h '#include <user.h>'
    put runtime/probe/private.h '#include "probe/format.h"'
    put src/low/low.h ''
    put src/high/high.h '#include "low/low.h"' '#include "probe/format.h"'
    put src/high/inner/inner.c '#include "high/high.h"'
    put web/src/model/board.ts ''
    put web/src/view/View.tsx 'import { board } from "../model/board";'
    run_quietly "$HERE/check-map" tree
}

test_a_forbidden_edge_is_named() {
    make_sound_tree
    put src/low/low.h '#include "high/high.h"' '#  include "../high/high.h"'
    put src/high/inner/inner.c '#include "probe/private.h"'
    put runtime/probe/private.h '#include <low/low.h>'
    put web/src/model/board.ts 'import {' '  View,' '} from "../view/View";'
    expect_status 1 "$HERE/check-map" tree
    expect_equal "runtime/probe/private.h:2: runtime/probe may not use src/low/low.h
src/high/inner/inner.c:2: src/high may not use runtime/probe/private.h
src/low/low.h:2: src/low may not use src/high/high.h
src/low/low.h:3: src/low may not use src/high/high.h
web/src/model/board.ts:4: web/src/model may not use web/src/view/View.tsx" "$(<out)"
}

test_a_folder_that_the_map_lacks_is_named() {
    make_sound_tree
    put src/low/new/new.c ''
    expect_status 1 "$HERE/check-map" tree
    expect_equal "src/low/new: the code map lacks this folder" "$(<out)"
}

test_what_is_gone_is_named() {
    make_sound_tree
    rm -r tree/web/src/view tree/src/high/inner tree/runtime/probe/format.h
    expect_status 1 "$HERE/check-map" tree
    expect_equal "ARCHITECTURE.md:5: there is no runtime/probe/format.h
ARCHITECTURE.md:5: there is no src/high/inner
ARCHITECTURE.md:7: there is no web/src/view" "$(sort out)"
}
