// Heddle's own command line, of which each line of an input is a word.
#include "fuzz.h"

#include "cli/options.h"

FUZZ_TARGET(options, .sources = "cli/own_options.c") {
    static const char *const commands[] = {"check", "race",  "memory", "profile",
                                           "scale", "trace", "report", "grade"};
    const char *command = commands[input->length % COUNT_OF(commands)];
    LIST(char *) words = {0};
    for (char *rest = input->bytes, *word; (word = strsep(&rest, "\n"));)
        LIST_ADD(&words, word);
    LIST_ADD(&words, NULL);
    Options options = {0};
    Failure failure = {0};
    options_parse(&options, command, (int)words.count - 1, words.items, &failure);
    assert(!failure.kind || failure.message);
    failure_free(&failure);
    options_free(&options);
    LIST_FREE(&words);
}
