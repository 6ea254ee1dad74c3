#include "cc/option_table.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// A pattern is an option's name and then, for one with a value:
//     *   the value is joined to the name
//     +   the value is joined, or else is the next word
//     =   the value follows an equals sign, or else is the next word
// The first pattern that matches decides.
typedef struct {
    Role role;
    const char *const *patterns;
} Group;

#define GROUP(role, ...)                                                                           \
    {                                                                                              \
        role, (const char *const[]) {                                                              \
            __VA_ARGS__, NULL                                                                      \
        }                                                                                          \
    }

static const Group groups[] = {
    GROUP(ROLE_OURS, "--serial", "--heddle-tool=*", "-fcilktool=*"),
    GROUP(ROLE_CILK_WARNING, "-Wcilk-*", "-Wno-cilk-*", "-Werror=cilk-*", "-Wno-error=cilk-*"),
    GROUP(ROLE_IGNORED, "-fopencilk*", "--opencilk-*", "-lopencilk*", "-static-libopencilk",
          "-ftapir*", "-fdetach", "-frhino", "-fcilkplus", "-lcilkrts", "-lcilk", "-cilk-profile",
          "-cilk-span", "-cilk-critical-path"),
    GROUP(ROLE_STAGE, "-c", "-S", "-E", "-M", "-MM", "-fsyntax-only"),
    GROUP(ROLE_QUERY, "--version", "--help*", "--target-help", "-print-*", "--print-*", "-###",
          "-dumpversion", "-dumpfullversion", "-dumpmachine", "-dumpspecs"),
    GROUP(ROLE_DEPENDENCY, "-MD", "-MMD", "-MP", "-MG", "-MF+", "-MT+", "-MQ+", "-MJ+", "-Wp,-MD,*",
          "-Wp,-MMD,*"),
    GROUP(ROLE_TEXT_FORM, "-P", "-C", "-CC", "-dM", "-dD", "-dN", "-dI", "-dU", "-fdirectives-only",
          "-frewrite-includes", "-fpch-preprocess", "-fuse-line-directives", "-fdebug-cpp"),
    GROUP(ROLE_PREPROCESSOR, "-D+", "-U+", "-I+", "-A+", "-H", "-undef",
          "-include-pch=", "-include+", "-imacros+", "-isystem-after+", "-isystem+", "-iquote+",
          "-idirafter+", "-iprefix+", "-iwithprefixbefore+", "-iwithprefix+", "-isysroot+",
          "-imultilib+", "-ivfsoverlay+", "-Wp,*", "-Xpreprocessor=", "-finput-charset=*"),
    GROUP(ROLE_SIDE_OUTPUT, "-v", "-save-temps*", "--coverage", "-coverage", "-ftest-coverage",
          "-fprofile-arcs", "-fprofile-generate*", "-fprofile-use*", "-fbranch-probabilities",
          "-gsplit-dwarf*", "-fstack-usage", "-fcallgraph-info*", "-fdump-*", "-fopt-info*",
          "-fsave-optimization-record*", "-ftime-trace*", "-ftime-report*",
          "-aux-info=", "-dumpbase-ext=", "-dumpbase=", "-dumpdir="),
    GROUP(ROLE_GENERAL, "-Xclang=", "-mllvm=", "-Xassembler=", "--param=", "--sysroot=", "-B+",
          "-target=", "-arch=", "-specs=", "--specs=", "-wrapper=", "--std=", "--config=",
          "-gcc-toolchain=", "-resource-dir=", "--serialize-diagnostics=", "-J+", "-emit-*",
          "-fintrinsic-modules-path="),
    GROUP(ROLE_LINKER, "-l+", "-L+", "-Wl,*", "-Xlinker=", "-T+", "-u+", "-z+", "-e+", "-rpath=",
          "-shared", "-static", "-static-*", "-shared-lib*", "-pie", "-no-pie", "-rdynamic", "-r",
          "-s", "-nostdlib", "-nodefaultlibs", "-nostartfiles", "-nolibc", "-fuse-ld=*"),
    GROUP(ROLE_OUTPUT, "-o+"),
    GROUP(ROLE_LANGUAGE, "-x+"),
};

static const struct {
    const char *pattern, *usual;
} aliases[] = {
    {"--output=", "-o"},
    {"--language=", "-x"},
    {"--compile", "-c"},
    {"--assemble", "-S"},
    {"--preprocess", "-E"},
    {"--dependencies", "-M"},
    {"--user-dependencies", "-MM"},
    {"--write-dependencies", "-MD"},
    {"--write-user-dependencies", "-MMD"},
    {"--define-macro=", "-D"},
    {"--undefine-macro=", "-U"},
    {"--include=", "-include"},
    {"--include-directory=", "-I"},
    {"--imacros=", "-imacros"},
    {"--library-directory=", "-L"},
    {"--shared", "-shared"},
    {"--static", "-static"},
    {"--save-temps", "-save-temps"},
    {"--verbose", "-v"},
    {"--no-warnings", "-w"},
};

static bool match(const char *pattern, const char *word, const char *next, Option *option) {
    size_t length = strlen(pattern) - 1;
    char form = pattern[length];
    if (!strchr("*+=", form))
        return strcmp(word, pattern) == 0;
    const char *rest = word + length;
    if (strncmp(word, pattern, length) != 0 || (form == '=' && *rest && *rest != '='))
        return false;
    option->takes_next = form != '*' && !*rest;
    option->value = option->takes_next ? next : rest + (form == '=');
    return true;
}

static Role find_role(const char *word, const char *next, Option *option) {
    for (const Group *group = groups; group < groups + COUNT_OF(groups); group++) {
        for (const char *const *pattern = group->patterns; *pattern; pattern++) {
            if (match(*pattern, word, next, option)) {
                option->name = *pattern;
                return group->role;
            }
        }
    }
    option->name = word;
    return ROLE_GENERAL;
}

Option option_classify(const char *word, const char *next) {
    Option option = {0};
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        if (match(aliases[i].pattern, word, next, &option)) {
            Option usual = option_classify(aliases[i].usual, NULL);
            option.role = usual.role;
            option.name = usual.name;
            return option;
        }
    }
    option.role = find_role(word, next, &option);
    if (next && strcmp(word, "-l") == 0) {
        char *joined = string_format("-l%s", next);
        if (find_role(joined, NULL, &(Option){0}) == ROLE_IGNORED)
            option.role = ROLE_IGNORED;
        free(joined);
    }
    return option;
}

bool option_is(const Option *option, const char *name) {
    if (!option->name)
        return false;
    size_t length = strlen(name);
    const char *rest = option->name + length;
    return strncmp(option->name, name, length) == 0 &&
           (!*rest || (strchr("*+=", *rest) && !rest[1]));
}
