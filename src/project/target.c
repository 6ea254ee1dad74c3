// Checks a target before anything is built, and finds what its sources need.
#include "project/target.h"

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/strings.h"
#include "cc/option_table.h"
#include "front/fortran/form.h"
#include "project/target_fortran.h"

#include <errno.h>
#include <regex.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define CXX_EXTENSIONS ".cc .cpp .cxx .c++ .C .ii"

enum {
    MOST_HEADERS = 200 // that are searched for one source; they may include each other
};

// What the walk over the words has seen so far.
typedef struct {
    const char *first_source;
    bool language_forced; // by -x, so that any file is a source
    bool response_file;   // which may name sources
    bool cxx, libcxx, openmp, mpi;
} Survey;

bool target_is_source(const char *path) {
    return path_has_extension(path, ".c .cilk .i " CXX_EXTENSIONS " " FORTRAN_EXTENSIONS);
}

bool target_is_header(const char *path) {
    return path_has_extension(path, ".h .hh .hpp .cilkh");
}

static bool has_match(const char *text, const char *pattern, regmatch_t *group) {
    regex_t compiled;
    if (regcomp(&compiled, pattern, REG_EXTENDED | REG_NEWLINE) != 0)
        return false;
    regmatch_t groups[2];
    bool found = regexec(&compiled, text, COUNT_OF(groups), groups, 0) == 0;
    regfree(&compiled);
    if (found && group)
        *group = groups[1];
    return found;
}

typedef struct {
    const char *word, *pattern; // the first is in any match
} Sign;

static const Sign openmp_sign = {
    "omp", "(^|\r)(\xef\xbb\xbf)?[ \t]*#[ \t]*(pragma[ \t]+omp[ \t]|include[ \t]*[<\"]omp\\.h)"
           "|_Pragma[ \t]*\\([ \t]*\"omp[ \t]"};
static const Sign mpi_sign = {"mpi.h",
                              "(^|\r)(\xef\xbb\xbf)?[ \t]*#[ \t]*include[ \t]*[<\"]mpi\\.h"};

// Looks in the headers that it names in quotes too, where they are beside it.
static bool shows_sign(const char *path, Sign sign, int *files_left) {
    Text source = {0};
    if (--*files_left < 0 || !file_read(path, &source))
        return false;
    const char *rest = text_string(&source);
    bool found = strstr(rest, sign.word) && has_match(rest, sign.pattern, NULL);
    for (regmatch_t name; !found && has_match(rest, "#[ \t]*include[ \t]*\"([^\"]+)\"", &name);
         rest += name.rm_eo) {
        char *header = string_format("%.*s%.*s", (int)(basename(path) - path), path,
                                     (int)(name.rm_eo - name.rm_so), rest + name.rm_so);
        found = shows_sign(header, sign, files_left);
        free(header);
    }
    text_free(&source);
    return found;
}

static bool check_readable(const char *path, Failure *failure) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return failure_set(failure, FAILURE_FILE, "cannot read '%s': %s", path, strerror(errno));
    if (S_ISDIR(status.st_mode)) {
        failure_hint(failure, "name the source files in it");
        return failure_set(failure, FAILURE_USAGE, "'%s' is a folder", path);
    }
    // Each tool's build reads the file, and the report quotes it.
    if (!S_ISREG(status.st_mode))
        return failure_set(failure, FAILURE_FILE, "'%s' is not a regular file", path);
    return true;
}

static bool examine_input(const char *path, Survey *survey, Failure *failure) {
    bool source = survey->language_forced || target_is_source(path);
    if (!check_readable(path, failure)) {
        if (survey->first_source && !source && !failure->hint)
            failure_hint(failure, "the program's own arguments go after '--'");
        return false;
    }
    if (target_is_header(path) && !source) {
        failure_hint(failure, "name only the files that include it");
        return failure_set(failure, FAILURE_USAGE, "'%s' is a header", path);
    }
    if (!source)
        return true;
    if (!survey->first_source)
        survey->first_source = path;
    survey->cxx |= path_has_extension(path, CXX_EXTENSIONS);
    survey->openmp = survey->openmp || shows_sign(path, openmp_sign, &(int){MOST_HEADERS});
    survey->mpi = survey->mpi || shows_sign(path, mpi_sign, &(int){MOST_HEADERS});
    return true;
}

static bool examine_flag(const char *flag, const Option *option, Survey *survey, Failure *failure) {
    if (strcmp(flag, "-") == 0)
        return failure_set(failure, FAILURE_USAGE, "the source must be a file, not standard input");
    if ((option->role & (ROLE_STAGE | ROLE_QUERY | ROLE_OUTPUT | ROLE_OURS)) ||
        option_is(option, "-shared") || option_is(option, "-r")) {
        failure_hint(failure, "leave it out, or use 'heddle cc' to make files of your own");
        return failure_set(failure, FAILURE_USAGE,
                           "'%s' does not apply: Heddle builds a private program, to run it", flag);
    }
    if (option->takes_next && !option->value)
        return failure_set(failure, FAILURE_USAGE, "'%s' needs a value", flag);
    survey->libcxx |= strcmp(flag, "-stdlib=libc++") == 0;
    if (option->role == ROLE_LANGUAGE) {
        survey->language_forced = strcmp(option->value, "none") != 0;
        survey->cxx |= string_starts(option->value, "c++");
    }
    return true;
}

static bool survey_words(const Arguments *words, Survey *survey, Failure *failure) {
    bool fine = true;
    for (size_t i = 0; fine && i < words->count; i++) {
        const char *word = words->items[i];
        if (word[0] == '-') {
            Option option =
                option_classify(word, i + 1 < words->count ? words->items[i + 1] : NULL);
            fine = examine_flag(word, &option, survey, failure);
            i += option.takes_next;
        } else if (word[0] == '@') {
            survey->response_file = true;
            fine = check_readable(word + 1, failure);
        } else {
            fine = examine_input(word, survey, failure);
        }
    }
    return fine;
}

char *target_name_after(const char *source) {
    const char *name = source ? basename(source) : "";
    int length = (int)(path_extension(name) - name);
    return length && *name != '.' ? string_format("%.*s", length, name) : string_copy("program");
}

const char *target_host_variable(const Target *target) {
    return target->has_fortran ? "HEDDLE_FC" : "HEDDLE_CC";
}

bool target_examine(Target *target, Failure *failure) {
    Survey survey = {0};
    if (!survey_words(&target->build, &survey, failure))
        return false;
    if (!survey.first_source && !survey.response_file) {
        failure_hint(failure, "Heddle must compile the program itself: name its sources and "
                              "flags, as in 'sort.c util.c -lm -- 100000'");
        return failure_set(failure, FAILURE_USAGE, "no source file was given");
    }
    target->name = target_name_after(survey.first_source);
    FortranSurvey fortran = target_order_fortran(&target->build);
    target->has_fortran = fortran.any;
    if (survey.openmp || fortran.openmp)
        ARGUMENTS_ADD(&target->needs, "-fopenmp");
    const char *for_mpi = fortran.any ? "mpif90" : "mpicc";
    char *wrapper = (survey.mpi || fortran.mpi) && !*(getenv(target_host_variable(target)) ?: "")
                        ? process_find_program(for_mpi)
                        : NULL;
    target->compiler = wrapper ? for_mpi : NULL;
    free(wrapper);
    if (survey.cxx)
        ARGUMENTS_ADD(&target->needs, survey.libcxx ? "-lc++" : "-lstdc++");
    // These two cost a program that does not need them nothing.
    ARGUMENTS_ADD(&target->needs, "-pthread", "-lm");
    return true;
}

bool target_take_executable(Target *target) {
    const char *word = target->build.count ? target->build.items[0] : "-";
    struct stat status;
    if (*word == '-' || target_is_source(word) || path_has_extension(word, ".o .a .so"))
        return false;
    if (stat(word, &status) != 0)
        target->executable = strchr(word, '/') ? NULL : process_find_program(word);
    else if (S_ISREG(status.st_mode) && access(word, X_OK) == 0)
        target->executable = string_format("%s%s", strchr(word, '/') ? "" : "./", word);
    if (target->executable)
        target->name = string_copy(basename(word));
    return target->executable != NULL;
}

void target_free(Target *target) {
    free(target->executable);
    LIST_FREE(&target->build);
    LIST_FREE(&target->arguments);
    LIST_FREE(&target->needs);
    free(target->name);
}
