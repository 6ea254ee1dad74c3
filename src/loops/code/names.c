// Names for the new counters, and for locals whose declarations move. They are the user's where
// they can be.
#include "base/strings.h"
#include "loops/code/writer.h"

#include <ctype.h>
#include <string.h>

int counter_depth(const Statement *statement, const CVariable *variable) {
    int depth = statement->depth - 1;
    while (depth >= 0 && statement->loops[depth]->counter != variable)
        depth--;
    return depth;
}

bool mention_is_hidden(const Nest *nest, const Mention *mention) {
    const char *name = mention->term->variable->name;
    return file_word_length(nest->file, mention->term->at) != strlen(name) ||
           !string_starts(nest->file->text.bytes + mention->term->at, name);
}

const char *name_for_variable(const Writer *writer, const CVariable *variable) {
    LIST_EACH (local, &writer->locals)
        if (local->variable == variable)
            return local->name;
    return variable->name;
}

static bool is_counter(const Nest *nest, const CVariable *variable) {
    LIST_EACH (loop, &nest->loops)
        if ((*loop)->counter == variable)
            return true;
    return false;
}

// A variable that is declared within one statement is not, and would hide a loop of its name.
static bool is_local(const Writer *writer, const CVariable *variable) {
    LIST_EACH (local, &writer->locals)
        if (local->variable == variable)
            return true;
    return false;
}

// Whether the new code would need the name for something else.
static bool is_taken(const Writer *writer, const char *name, const CVariable *own) {
    const Nest *nest = writer->nest;
    LIST_EACH (local, &writer->locals)
        if (strcmp(local->name, name) == 0)
            return true;
    LIST_EACH (each, &nest->file->variables) {
        const CVariable *variable = *each;
        if (variable == own || strcmp(variable->name, name) != 0 ||
            (is_counter(nest, variable) && !own && !writer->hides_counters) ||
            (variable->declaration && nest_contains(nest, variable->declaration) &&
             !is_counter(nest, variable) && (own || is_local(writer, variable))))
            continue;
        LIST_EACH (use, &variable->uses)
            if (nest_contains(nest, *use))
                return true;
    }
    return false;
}

static const char *numbered(Writer *writer, const char *stem, int *number) {
    const char *name;
    do
        name = FORMAT(writer, "%s%s%d", stem,
                      isdigit((unsigned char)stem[strlen(stem) - 1]) ? "_" : "", ++*number);
    while (file_has_word(writer->nest->file, name));
    return name;
}

static const char *add_local(Writer *writer, const CVariable *variable) {
    const char *name = variable->name;
    LIST_EACH (local, &writer->locals)
        if (local->variable == variable)
            return NULL;
    for (int number = 1; is_taken(writer, name, variable);)
        name = numbered(writer, variable->name, &number);
    LIST_ADD(&writer->locals, (Local){variable, name});
    LIST_EACH (use, &variable->uses)
        if (name != variable->name && mention_is_hidden(writer->nest, &(Mention){.term = *use}))
            return FORMAT(writer, "two variables are named '%s', and a macro hides a use of one",
                          variable->name);
    return NULL;
}

const char *names_choose(Writer *writer) {
    Nest *nest = writer->nest;
    const char *complaint = NULL;
    LIST_EACH (statement, &nest->statements)
        LIST_EACH (mention, &(*statement)->mentions)
            writer->hides_counters |= counter_depth(*statement, mention->term->variable) >= 0 &&
                                      mention_is_hidden(nest, mention);
    LIST_EACH (array, &nest->arrays)
        if ((*array)->is_declared_within && !complaint)
            complaint = add_local(writer, (*array)->object->variable);
    return complaint;
}

static bool names_outer_loop(const Writer *writer, const char *name, int depth) {
    for (int i = 0; i < depth - 1; i++)
        if (writer->levels[i].name && strcmp(writer->levels[i].name, name) == 0)
            return true;
    return false;
}

// The statement that was written deepest has the first say.
const char *name_for_loop(Writer *writer, Branch loop) {
    const Axis *chosen = NULL;
    int deepest = -1;
    EACH_PIECE (piece, writer->order, loop) {
        const Axis *axis = &piece->axes[loop.depth - 1];
        if (*axis->name && strcmp(axis->name, "_tile") != 0 && piece->statement->depth > deepest) {
            chosen = axis;
            deepest = piece->statement->depth;
        }
    }
    const char *stem = chosen ? chosen->name : "step", *name = stem;
    bool is_new = !chosen || chosen->is_tile;
    for (int number = 1; is_taken(writer, name, NULL) ||
                         names_outer_loop(writer, name, loop.depth) ||
                         (is_new && file_has_word(writer->nest->file, name));)
        name = numbered(writer, stem, &number);
    return name;
}
