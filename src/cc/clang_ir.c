// Lets the address of each part escape before it is used, into an integer that nothing reads:
//
//     %5 = getelementptr inbounds [4 x i32], ptr %2, i64 0, i64 1
//     %heddle.0 = ptrtoint ptr %5 to i64
//     store i32 2, ptr %5, align 4
#include "cc/clang_ir.h"

#include "base/strings.h"

#include <string.h>

typedef struct {
    Text mended;
    LIST(bool) is_part; // by the number of a value in the current function
    size_t most_values;
    unsigned escapes;
} Mender;

void clang_ir_add_options(Arguments *arguments) {
    ARGUMENTS_ADD(arguments, "-emit-llvm", "-fdiscard-value-names", "-Xclang",
                  "-disable-llvm-passes");
}

// Where the operand that ends here begins. Before opaque pointers, its type may hold commas.
static const char *operand_start(const char *line, const char *end) {
    int depth = 0;
    bool is_quoted = false;
    for (; end > line && (end[-1] != ',' || depth || is_quoted); end--) {
        is_quoted ^= end[-1] == '"';
        if (!is_quoted)
            depth += !!strchr(")]}>", end[-1]) - !!strchr("([{<", end[-1]);
    }
    return end;
}

// The address is the last operand of a load or a store.
static void let_address_escape(Mender *mender, const char *line) {
    const char *end = strstr(line, ", align "),
               *name = end ? memrchr(line, ' ', (size_t)(end - line)) : NULL;
    if (!name || name[1] != '%')
        return;
    size_t number = strtoul(name + 2, NULL, 10);
    if (number >= mender->is_part.count || !mender->is_part.items[number])
        return;
    const char *start = operand_start(line, end);
    text_print(&mender->mended, "  %%heddle.%u = ptrtoint%.*s to i64\n", mender->escapes++,
               (int)(end - start), start);
}

static void note_part(Mender *mender, size_t number) {
    if (number > mender->most_values)
        return;
    while (mender->is_part.count <= number)
        LIST_ADD(&mender->is_part, false);
    mender->is_part.items[number] = true;
}

static void mend_line(Mender *mender, char *line) {
    char *rest = line;
    size_t number = string_starts(line, "  %") ? strtoul(line + strlen("  %"), &rest, 10) : 0;
    if (string_starts(line, "define "))
        mender->is_part.count = 0;
    else if (string_starts(rest, " = getelementptr ") || string_starts(rest, " = bitcast "))
        note_part(mender, number);
    else if (string_starts(rest, " = load ") || string_starts(line, "  store "))
        let_address_escape(mender, line);
    text_add(&mender->mended, line);
    text_add_char(&mender->mended, '\n');
}

static bool compile_text(Driver *driver, const Text *text, const char *output) {
    const char *input = driver_write_temporary(driver, "mended.ll", text);
    if (!input)
        return false;
    Arguments arguments = {0};
    driver_add_options(driver, ROLE_GENERAL, &arguments);
    ARGUMENTS_ADD(&arguments, "-w", "-S", "-o", output, "-x", "ir", input);
    return pass_run(driver, &arguments) == 0;
}

void clang_ir_mend(Text *text, Text *mended) {
    Mender mender = {.most_values = text->length};
    for (char *rest = text->bytes, *line; (line = strsep(&rest, "\n"));)
        mend_line(&mender, line);
    LIST_FREE(&mender.is_part);
    *mended = mender.mended;
}

bool clang_ir_compile(Driver *driver, const char *path) {
    Text text = {0}, mended = {0};
    bool fine = driver_read_file(path, &text);
    if (fine)
        clang_ir_mend(&text, &mended);
    fine = fine && compile_text(driver, &mended, path);
    text_free(&mended);
    text_free(&text);
    return fine;
}
