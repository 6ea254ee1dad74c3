#include "tools/race/containers.h"

#include "base/strings.h"

#include <string.h>

typedef struct {
    const char *prefix;
    const char *instead; // of a lock; or NULL
} Container;

static const Container containers[] = {
    {"std::vector::", "size it first and give each strand its own elements"},
    {"std::deque::", NULL},
    {"std::list::", NULL},
    {"std::forward_list::", NULL},
    {"std::basic_string::", NULL},
    {"std::map::", NULL},
    {"std::multimap::", NULL},
    {"std::set::", NULL},
    {"std::multiset::", NULL},
    {"std::unordered_", NULL},
    {"std::queue::", NULL},
    {"std::priority_queue::", NULL},
    {"std::stack::", NULL},
};

static const struct {
    const char *function, *monoid;
} reducers[] = {
    {"std::vector::push_back", "op_vector<T>"},     {"std::vector::emplace_back", "op_vector<T>"},
    {"std::list::push_back", "op_list_append<T>"},  {"std::list::push_front", "op_list_prepend<T>"},
    {"std::basic_string::operator+=", "op_string"}, {"std::basic_string::append", "op_string"},
    {"std::basic_string::push_back", "op_string"},
};

static const char *library_of(const Access *access) {
    return trail_head(&access->trail).library ?: "";
}

static const Container *find_container(const Access *access) {
    for (size_t i = 0; i < COUNT_OF(containers); i++)
        if (string_starts(library_of(access), containers[i].prefix))
            return &containers[i];
    return NULL;
}

static const Access *find_change(const Race *race) {
    return race->earlier.verb != VERB_READ && find_container(&race->earlier) ? &race->earlier
           : race->later.verb != VERB_READ && find_container(&race->later)   ? &race->later
                                                                             : NULL;
}

// The start of `a.b[i]->c`, from its end.
static const char *start_of_object(const char *code, const char *at) {
    for (int depth = 0; at > code; at--) {
        if (!depth && at - code > 1 && string_starts(at - 2, "->"))
            at--;
        else if (strchr(")]", at[-1]))
            depth++;
        else if (depth && strchr("([", at[-1]))
            depth--;
        else if (!depth && !is_identifier_byte(at[-1]) && at[-1] != '.')
            break;
    }
    return at;
}

// Where the object ends in the only `object.member(` or `object[` of a line; or NULL.
static const char *end_of_object(const char *code, const char *member) {
    bool is_index = strcmp(member, "operator[]") == 0;
    const char *found = NULL, *sought = is_index ? "[" : member;
    for (const char *at = code; *code && (at = strstr(at + 1, sought));) {
        bool is_arrow = at - code > 1 && string_starts(at - 2, "->");
        if (!is_index && (at[strlen(sought)] != '(' || (at[-1] != '.' && !is_arrow)))
            continue;
        if (found)
            return NULL;
        found = is_index ? at : at - 1 - is_arrow;
    }
    return found;
}

Expression container_at(const Access *access, Sources *sources) {
    if (!find_container(access))
        return (Expression){0};
    const char *code = sources_line(sources, access_place(access)).code;
    const char *end = end_of_object(code, strrchr(library_of(access), ':') + 1);
    const char *start = end ? start_of_object(code, end) : NULL, *root_end = start;
    if (start == end)
        return (Expression){0};
    while (is_identifier_byte(*root_end))
        root_end++;
    return (Expression){
        .text = arena_copy(sources->arena, start, (size_t)(end - start)),
        .root = arena_copy(sources->arena, start, (size_t)(root_end - start)),
        .column = (unsigned)(start - code) + 1,
        .indirect = root_end < end,
    };
}

// As in `std::vector<int> keys(n);`, if the access's line mentions it too.
static const char *find_declared(const Race *pair, Sources *sources) {
    const char *at = strstr(sources_line(sources, pair->subject.variable.declared).code, "> ");
    const char *start = at ? at + 2 : "", *end = start;
    while (is_identifier_byte(*end))
        end++;
    const char *name = arena_copy(sources->arena, start, (size_t)(end - start));
    return *name && strchr("({;", *end) &&
                   strstr(sources_line(sources, access_place(&pair->later)).code, name)
               ? arena_format(sources->arena, "%s[i]", name)
               : NULL;
}

void container_name_block(Race *pair, Sources *sources) {
    Subject *subject = &pair->subject;
    const Access *change = find_change(pair);
    const Access *writer = change
                               ?: pair->earlier.verb == VERB_WRITE ? &pair->earlier
                                                                   : &pair->later;
    const char *text = writer->expression.text;
    if (subject->naming != NAMING_BLOCK ||
        !(change || (subject->is_librarys && !subject->field.text)))
        return;
    const char *name =
        text ? expression_generalize(text, sources->arena) : find_declared(pair, sources);
    if (!name)
        return;
    subject->naming = NAMING_C;
    subject->field = (Expression){0};
    subject->variable.name = name;
    subject->variable.in_array = strchr(name, '[');
}

static bool same_object(const Access *a, const Access *b) {
    return a && b && same_line(access_place(a), access_place(b)) &&
           strcmp(library_of(a), library_of(b)) == 0;
}

bool container_is_shared(const Race *one, const Race *other) {
    const Subject *a = &one->subject, *b = &other->subject;
    if (!a->is_librarys && !b->is_librarys)
        return false;
    return same_object(find_change(one), find_change(other)) ||
           (a->is_librarys && b->is_librarys && !a->field.text && !b->field.text &&
            same_line(a->variable.declared, b->variable.declared));
}

static const char *find_alternative(const Race *race, const Access *change, Arena *arena) {
    for (size_t i = 0; race->construct.kind <= CONSTRUCT_CILK_FOR && i < COUNT_OF(reducers); i++)
        if (strcmp(library_of(change), reducers[i].function) == 0)
            return arena_format(arena, "make it a cilk::reducer<cilk::%s>, which keeps the order",
                                reducers[i].monoid);
    return find_container(change)->instead ?: "fill one in each strand, and merge them afterwards";
}

const char *container_fix(const Race *race, Arena *arena) {
    const Access *change = find_change(race);
    if (strstr(library_of(&race->earlier), "_Bit_") || strstr(library_of(&race->later), "_Bit_"))
        return "A std::vector<bool> packs its elements into words, so a write to one races with "
               "its neighbours. Use std::vector<char>.";
    if (!change || race->earlier.locked || race->later.locked ||
        (race->construct.kind == CONSTRUCT_SPAWN && !race->races_itself))
        return NULL;
    return arena_format(arena,
                        "%s changes %s, and nothing else may use a container meanwhile. Hold one "
                        "std::mutex around every use; or %s.",
                        library_of(change), subject_phrase(&race->subject, arena),
                        find_alternative(race, change, arena));
}

const char *reword_for_cxx(const Race *race, const char *fix, Arena *arena) {
    if (!trail_head(&race->earlier.trail).is_cxx)
        return fix;
    Text text = {0};
    text_add(&text, fix);
    text_replace(&text, "_Atomic", "a std::atomic");
    text_replace(&text, "_Thread_local", "thread_local");
    text_replace(&text, "atomic_fetch_add", "std::atomic's fetch_add");
    return arena_adopt_text(arena, &text);
}
