# An answer is JSON in which "<string>", "<number>" and "<boolean>" stand for any such value. A later
# release may add fields and reword sentences, and nothing else.

def is_free_text: type == "string" and test("\n|^(file://)?/|[a-z]{2} [a-z']+ ");

def is_wildcard: type == "string" and test("^<(string|number|boolean)>$");

def blur($kind):
    if type == "object" then
        with_entries(select(.value != null)
            | if .key | IN("schema", "verdict") then . elif .key == "version" then .value = "<string>"
              else .value |= blur($kind) end)
    elif type == "array" then (if $kind == "shape" then .[:3] else . end) | map(blur($kind))
    elif is_free_text or $kind == "shape" then "<\(type)>"
    else . end;

# The paths at which `$actual` falls short of this answer.
def gaps($actual; $kind):
    if is_wildcard then select(. != "<\($actual | type)>") | []
    elif type != ($actual | type) then []
    elif type == "object" then to_entries[] | .key as $key | [$key] + (.value | gaps($actual[$key]; $kind))
    elif type == "array" and $kind == "shape" then
        to_entries[] | select(.value as $item | all($actual[]; . as $other | [$item | gaps($other; $kind)] != []))
        | [.key]
    elif type == "array" then
        if length != ($actual | length) then []
        else to_entries[] | .key as $key | [$key] + (.value | gaps($actual[$key]; $kind)) end
    elif type == "number" then select((. - $actual | fabs) > 1e-9 * fabs) | []
    else select(. != $actual) | [] end;
