#include "cc/invocation.h"

#include "base/diagnostic_print.h"
#include "base/file.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/unicode.h"
#include "front/fortran/form.h"

#include <string.h>

enum {
    RESPONSE_FILE_LIMIT = 2000 // as in gcc; it stops a file that names itself
};

typedef struct {
    const char *name;     // after -x
    const char *suffixes; // separated by spaces
    Language language;
    bool preprocessed;
} LanguageRow;

static const LanguageRow languages[] = {
    {"c", ".c", LANGUAGE_C, false},
    {"cpp-output", ".i", LANGUAGE_C, true},
    {"cilk", ".cilk", LANGUAGE_CILK5, false},
    {"c++", ".cc .cp .cxx .cpp .CPP .c++ .C", LANGUAGE_CXX, false},
    {"c++-cpp-output", ".ii", LANGUAGE_CXX, true},
    {"c-header", ".h", LANGUAGE_HEADER, false},
    {"c++-header", ".hh .H .hp .hxx .hpp .HPP .h++ .tcc", LANGUAGE_HEADER, false},
    {"f95", FORTRAN_EXTENSIONS, LANGUAGE_FORTRAN, false},
    {"f95-cpp-input", "", LANGUAGE_FORTRAN, false},
    {"f77", "", LANGUAGE_FORTRAN, false},
    {"f77-cpp-input", "", LANGUAGE_FORTRAN, false},
};

static const struct {
    const char *option;
    Stage stage;
} stages[] = {
    {"-E", STAGE_PREPROCESS},        {"-M", STAGE_PREPROCESS}, {"-MM", STAGE_PREPROCESS},
    {"-fsyntax-only", STAGE_SYNTAX}, {"-S", STAGE_ASSEMBLY},   {"-c", STAGE_OBJECT},
};

// A response file that cannot be read stays as a word, for the host to complain of.
static bool expand_response_files(const Arguments *words, Arguments *expanded, int *budget,
                                  Arena *arena) {
    bool ok = true;
    for (size_t i = 0; ok && i < words->count; i++) {
        const char *word = words->items[i];
        Text contents = {0};
        Arguments inner = {0};
        if (word[0] != '@' || !file_read(word + 1, &contents)) {
            LIST_ADD(expanded, word);
        } else if (--*budget < 0) {
            print_error("%s: too many response files; does one name itself?", word);
            ok = false;
        } else {
            const char *line = text_string(&contents);
            arguments_split(&inner, line + unicode_bom_length(line), arena);
            text_free(&contents);
            ok = expand_response_files(&inner, expanded, budget, arena);
        }
        text_free(&contents);
        LIST_FREE(&inner);
    }
    return ok;
}

// `forced` is the language of the last -x, or NULL.
static Input classify_input(const char *path, const char *forced, Compiler compiler) {
    Input input = {.path = path, .host_language = forced};
    for (const LanguageRow *row = languages; row < languages + COUNT_OF(languages); row++) {
        if (forced ? strcmp(forced, row->name) == 0 : path_has_extension(path, row->suffixes)) {
            input.language = row->language;
            input.preprocessed = row->preprocessed;
        }
    }
    if (input.language == LANGUAGE_C && compiler == COMPILER_CXX && !forced)
        input.language = LANGUAGE_CXX;
    if (input.language == LANGUAGE_CILK5)
        input.host_language = "c";
    return input;
}

// CMake gives clang a precompiled header as `-Xclang -include-pch -Xclang FILE`.
static bool includes_through_xclang(const Invocation *invocation, const Option *option) {
    if (!option_is(option, "-Xclang"))
        return false;
    size_t count = invocation->items.count;
    const Option *before = count ? &invocation->items.items[count - 1].option : option;
    return string_starts(option->value, "-include") ||
           (option_is(before, "-Xclang") && string_starts(before->value, "-include"));
}

static bool read_items(Invocation *invocation, Compiler compiler, const Arguments *words) {
    const char *forced = NULL;
    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i];
        Item item = {.option.role = ROLE_INPUT, .words = {word}};
        if (word[0] != '-' || !word[1])
            item.input = classify_input(word, forced, compiler);
        else
            item.option = option_classify(word, i + 1 < words->count ? words->items[i + 1] : NULL);
        if (item.option.takes_next && !item.option.value) {
            print_error("missing argument to '%s'", word);
            return false;
        }
        if (item.option.takes_next)
            item.words[1] = words->items[++i];
        if (item.option.role == ROLE_LANGUAGE)
            forced = strcmp(item.option.value, "none") == 0 ? NULL : item.option.value;
        if (includes_through_xclang(invocation, &item.option))
            item.option.role = ROLE_PREPROCESSOR;
        LIST_ADD(&invocation->items, item);
    }
    return true;
}

static Stage find_stage(const Invocation *invocation) {
    bool has_input = false;
    LIST_EACH (item, &invocation->items) {
        if (item->option.role == ROLE_QUERY)
            return STAGE_QUERY;
        has_input |= item->option.role == ROLE_INPUT || option_is(&item->option, "-l");
    }
    if (!has_input)
        return STAGE_QUERY;
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (invocation_find(invocation, stages[i].option))
            return stages[i].stage;
    return STAGE_LINK;
}

static bool is_cilkscale(const char *tool) {
    return strcmp(tool, "cilkscale") == 0 || strcmp(tool, "cilkscale-instructions") == 0;
}

static bool refuse_opencilk_tools(const Invocation *invocation) {
    LIST_EACH (item, &invocation->items) {
        const char *word = item->words[0];
        if (option_is(&item->option, "-fcilktool=") && !is_cilkscale(item->option.value)) {
            print_error("'%s' is not supported: -fcilktool=cilkscale measures work and span, and "
                        "`heddle scale` measures speed-up",
                        word);
            return false;
        }
    }
    return true;
}

static bool asks_for_cilksan(const Item *item) {
    const char *word = item->words[0];
    return item->option.role == ROLE_GENERAL && string_starts(word, "-fsanitize=") &&
           strstr(word, "cilk");
}

// The tool that OpenCilk's options ask for, or NULL. Any other tool's build ignores them.
static const Instrument *take_opencilk_tool(Invocation *invocation) {
    const Instrument *tool =
        invocation_find(invocation, "-fcilktool=") ? &instrument_cilkscale : NULL;
    LIST_EACH (item, &invocation->items) {
        if (asks_for_cilksan(item)) {
            item->option = (Option){.role = ROLE_IGNORED};
            tool = &instrument_cilksan;
        }
    }
    return tool;
}

// CMake takes the runtime in a trial link for OpenMP's library, and names it in every later one.
static bool is_own_runtime(const Item *item) {
    const char *name = item->input.path ? basename(item->input.path) : "";
    return wildcards_match("libheddle-*.a", name);
}

static bool select_tool(Invocation *invocation) {
    const Option *option = invocation_find(invocation, "--heddle-tool=");
    const char *name = option ? option->value : getenv("HEDDLE_TOOL");
    bool is_named = name && *name;
    const Instrument *opencilk_tool = take_opencilk_tool(invocation);
    if (!is_named && !opencilk_tool)
        return true;
    const Instrument *tool = invocation->tool = is_named ? instrument_find(name) : opencilk_tool;
    if (!tool)
        return false;
    LIST_EACH (item, &invocation->items)
        if (item->option.role == ROLE_INPUT
                ? is_own_runtime(item)
                : tool->drops_option && tool->drops_option(item->words[0]))
            *item = (Item){.option.role = ROLE_IGNORED, .words = {item->words[0]}};
    return true;
}

bool invocation_parse(Invocation *invocation, Compiler compiler, const Arguments *words,
                      Arena *arena) {
    Arguments expanded = {0};
    int budget = RESPONSE_FILE_LIMIT;
    bool ok = expand_response_files(words, &expanded, &budget, arena) &&
              read_items(invocation, compiler, &expanded) && refuse_opencilk_tools(invocation) &&
              select_tool(invocation);
    LIST_FREE(&expanded);

    const Option *output = invocation_find(invocation, "-o");
    invocation->output = output ? output->value : NULL;
    invocation->stage = find_stage(invocation);
    invocation->serial =
        invocation_find(invocation, "--serial") || (invocation->tool && invocation->tool->serial);
    return ok;
}

void invocation_free(Invocation *invocation) {
    LIST_FREE(&invocation->items);
}

const Option *invocation_find(const Invocation *invocation, const char *name) {
    const Option *last = NULL;
    LIST_EACH (item, &invocation->items)
        if (option_is(&item->option, name))
            last = &item->option;
    return last;
}

const char *invocation_find_prefix(const Invocation *invocation, const char *prefix) {
    const char *rest = NULL;
    LIST_EACH (item, &invocation->items)
        if (item->option.name && string_starts(item->words[0], prefix))
            rest = item->words[0] + strlen(prefix);
    return rest;
}

bool input_is_source(const Input *input) {
    return input->language != LANGUAGE_OTHER && input->language != LANGUAGE_HEADER;
}

// Returns the language that is then in force.
static const char *add_input(const Input *input, const char *in_force, Arguments *command) {
    const char *language = input->host_language ? input->host_language : "none";
    if (strcmp(language, in_force) != 0)
        ARGUMENTS_ADD(command, "-x", language);
    LIST_ADD(command, input->path);
    return language;
}

void input_add(const Input *input, Arguments *command) {
    arguments_add_list(command, input->options);
    add_input(input, "none", command);
}

void invocation_add_items(const Invocation *invocation, unsigned roles, Arguments *command) {
    const char *language = "none";
    LIST_EACH (item, &invocation->items) {
        if (!(item->option.role & roles))
            continue;
        if (item->option.role == ROLE_INPUT)
            language = add_input(&item->input, language, command);
        else
            arguments_add_array(command, item->words, item->words[1] ? 2 : 1);
    }
}

bool invocation_has_openmp(const Invocation *invocation) {
    bool enabled = false;
    LIST_EACH (item, &invocation->items) {
        const char *word = item->option.role == ROLE_GENERAL ? item->words[0] : "";
        if (strcmp(word, "-fopenmp") == 0 || string_starts(word, "-fopenmp="))
            enabled = true;
        else if (strcmp(word, "-fno-openmp") == 0)
            enabled = false;
    }
    return enabled;
}

bool invocation_marks_openmp(const Invocation *invocation) {
    return invocation_has_openmp(invocation) && invocation->tool && invocation->tool->marks_openmp;
}

bool invocation_wants_events(const Invocation *invocation) {
    return invocation->tool && !invocation->tool->is_parallel;
}
