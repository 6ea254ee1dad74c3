#include "cc/preprocess.h"

#include "base/file.h"
#include "base/temporary.h"
#include "cc/notes.h"
#include "cc/outputs.h"
#include "front/front.h"
#include "front/vectors/vectors.h"

#include <ctype.h>
#include <string.h>

void preprocess_add_options(Driver *driver, const Input *input, Arguments *arguments) {
    driver_add_predefined(driver, input->language, arguments);
    const Instrument *tool = driver->invocation.tool;
    if (input->language == LANGUAGE_C ||
        (input->language == LANGUAGE_CXX && tool && tool->marks_openmp))
        ARGUMENTS_ADD(arguments, "-include", "heddle/abi.h");
    driver_add_options(driver, ROLE_GENERAL | ROLE_PREPROCESSOR, arguments);
    LIST_ADD(arguments, "-E");
    if (!host_is_clang(&driver->host))
        LIST_ADD(arguments, "-fno-working-directory");
    // Any file but a .cilk is read again by a pass that gives its warnings.
    if (input->language != LANGUAGE_CILK5)
        LIST_ADD(arguments, "-w");
}

bool preprocess(Driver *driver, const Input *input, Text *text, Process *pass) {
    if (input->preprocessed)
        return driver_read_file(driver_readable_path(driver, input), text);
    // Not standard output, which `-MF -` may have taken.
    const char *path = temporary_path("preprocessed", &driver->arena);
    if (!path)
        return false;
    Arguments arguments = {0};
    preprocess_add_options(driver, input, &arguments);
    output_add_dependency_options(driver, input, &arguments);
    ARGUMENTS_ADD(&arguments, "-o", path);
    input_add(input, &arguments);
    if (!pass_run_quietly(driver, pass, &arguments) || !driver_read_file(path, text))
        return false;
    notes_save_headers(driver, input, text);
    return true;
}

bool preprocess_finds_cilk(Driver *driver, const Input *input) {
    Process pass = {0};
    if (input->preprocessed) {
        file_read(driver_readable_path(driver, input), &pass.output);
    } else {
        Arguments arguments = {0};
        preprocess_add_options(driver, input, &arguments);
        input_add(input, &arguments);
        pass_start(driver, &pass, &arguments, PASS_CAPTURED);
        process_wait(&pass);
        notes_save_headers(driver, input, &pass.output);
    }
    bool found = front_scan(text_string(&pass.output), pass.output.length).keywords ||
                 vectors_scan(text_string(&pass.output), pass.output.length);
    process_free(&pass);
    return found;
}

void preprocess_erase_messages(Text *text) {
    for (char *at = text->bytes; at && (at = strstr(at, "\n#pragma message"));) {
        at++;
        memset(at, ' ', strcspn(at, "\n"));
    }
}

static bool is_line_marker(const char *line) {
    return line[0] == '#' && line[1] == ' ' && isdigit((unsigned char)line[2]);
}

// The host takes the name of the compilation unit from the first line.
static void add_first_marker(const Text *text, const char *path, Text *result) {
    const char *first = text_string(text);
    if (is_line_marker(first)) {
        text_print(result, "%.*s\n", (int)strcspn(first, "\n"), first);
        return;
    }
    text_add(result, "# 1 ");
    text_add_file_literal(result, path);
    text_add_char(result, '\n');
}

bool preprocess_ensure_abi(Driver *driver, const Input *input, Text *text) {
    if (strstr(text_string(text), "__heddle_loop_body"))
        return true;
    Input nothing = {.path = "/dev/null", .host_language = "c", .language = LANGUAGE_C};
    Arguments arguments = {0};
    driver_add_predefined(driver, LANGUAGE_C, &arguments);
    driver_add_options(driver, ROLE_GENERAL, &arguments);
    ARGUMENTS_ADD(&arguments, "-include", "heddle/abi.h", "-E", "-w", "-g0");
    input_add(&nothing, &arguments);
    Process pass;
    bool ok = pass_run_quietly(driver, &pass, &arguments);
    if (ok) {
        Text whole = {0};
        add_first_marker(text, input->path, &whole);
        text_add(&whole, text_string(&pass.output));
        add_first_marker(text, input->path, &whole);
        text_add_bytes(&whole, text->bytes, text->length);
        text_free(text);
        *text = whole;
    }
    process_free(&pass);
    return ok;
}

bool preprocess_ensure_cxx_header(Driver *driver, const Input *input, Text *text) {
    if (input->preprocessed || front_has_cxx_header(text_string(text)))
        return true;
    Arguments arguments = {0};
    preprocess_add_options(driver, input, &arguments);
    ARGUMENTS_ADD(&arguments, "-include", "cilk/cilk.h");
    input_add(input, &arguments);
    Process pass;
    bool ok = pass_run_quietly(driver, &pass, &arguments);
    text_free(text);
    text_add_bytes(text, text_string(&pass.output), pass.output.length);
    process_free(&pass);
    return ok;
}
