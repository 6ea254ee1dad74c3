// The real server's life, and what it does with an editor that misbehaves.
#include "child.h"

#include "base/memory.h"
#include "support/unit.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    NOT_INITIALIZED = -32002,
};

static void expect_error(const json_t *response, int code) {
    expect_json(response, "error.code", "%d", code);
    assert_null(at(response, "result"));
}

static void expect_orderly_end(void) {
    expect_json(request("shutdown", "null"), "result", "null");
    notify("exit", "null");
    assert_int_equal(child_wait(), 0);
}

static void start(void) {
    child_start(false);
    initialize(uri_of(""), "");
}

static void requests_must_come_in_order(void **state) {
    (void)state;
    child_start(true);
    expect_error(request("textDocument/hover", "{}"), NOT_INITIALIZED);
    open_buffer(uri_of("a.c"), "dropped");
    expect_error(request("initialize", "7"), INVALID_PARAMS);
    json_t *result = initialize(uri_of(""), "");
    expect_json(result, "serverInfo.name", "'heddle'");
    expect_json(result, "capabilities.positionEncoding", "'utf-16'");
    expect_error(request("initialize", "{}"), INVALID_REQUEST);
    expect_json(request("shutdown", "null"), "result", "null");
    expect_error(request("textDocument/codeLens", "{}"), INVALID_REQUEST);
    notify("exit", "null");
    assert_int_equal(child_wait(), 0);
}

static void exit_without_shutdown_gives_1(void **state) {
    (void)state;
    start();
    notify("exit", "null");
    assert_int_equal(child_wait(), 1);
}

static void input_may_end_within_a_message(void **state) {
    (void)state;
    start();
    send_bytes("Content-Length: 500\r\n\r\n{");
    child_close_input();
    assert_int_equal(child_wait(), 1);
}

static void input_and_output_may_be_files(void **state) {
    (void)state;
    child.input = open("in", O_WRONLY | O_CREAT, 0600);
    send_body("{\"jsonrpc\":\"2.0\",\"id\":\"a\",\"method\":\"initialize\",\"params\":{}}");
    send_body("{\"jsonrpc\":\"2.0\",\"id\":\"b\",\"method\":\"shutdown\"}");
    int input = open("in", O_RDONLY), output = open("out", O_WRONLY | O_CREAT, 0600);
    child_start_on(input, output);
    close(input);
    close(output);
    assert_int_equal(child_wait(), 0);
    child.output = open("out", O_RDONLY);
    expect_json(take(NULL), "id", "'a'");
    expect_json(take(NULL), "id", "'b'");
}

static void one_bad_header_costs_one_message(void **state) {
    (void)state;
    const struct {
        const char *bytes;
        int code;
    } cases[] = {
        {"Content-Type: text\r\n\r\n{}", PARSE_ERROR},
        {"Content-Length: many\r\n\r\n{}", PARSE_ERROR},
        {"Content-Length: -2\r\n\r\n{}", PARSE_ERROR},
        {"Content-Length: 0\r\n\r\n", PARSE_ERROR},
        {"Content-Length: 3\r\n\r\n{\"too\":\"short\"}", PARSE_ERROR},
        {"Content-Length: 33554433\r\n\r\n{}", INVALID_REQUEST},
        {"Content-Length: 99999999999999999999999\r\n\r\n", INVALID_REQUEST},
        {"content-length:2\nContent-Type: x\n\n[]", INVALID_REQUEST},
    };
    start();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        send_bytes(cases[i].bytes);
        json_t *response = take(NULL);
        expect_error(response, cases[i].code);
        expect_json(response, "id", "null");
        expect_error(request("no/such", "{}"), METHOD_NOT_FOUND);
    }
    expect_orderly_end();
}

static void bad_messages_get_their_errors(void **state) {
    (void)state;
    static char deep[100000];
    memset(deep, '[', sizeof deep - 1);
    const struct {
        const char *body;
        int code;
    } cases[] = {
        {"{\"id\":", PARSE_ERROR},
        {"\xFF\xFE", PARSE_ERROR},
        {deep, PARSE_ERROR},
        {"7", INVALID_REQUEST},
        {"{\"jsonrpc\":\"2.0\",\"id\":1}", INVALID_REQUEST},
        {"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":5}", INVALID_REQUEST},
        {"{\"jsonrpc\":\"2.0\",\"id\":{},\"method\":\"shutdown\"}", INVALID_REQUEST},
        {"{\"id\":1,\"method\":\"shutdown\"}", INVALID_REQUEST},
        {"{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"caf\xE9 \\ud83d\"}", METHOD_NOT_FOUND},
    };
    start();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        send_body(cases[i].body);
        expect_error(take(NULL), cases[i].code);
    }
    expect_orderly_end();
}

static void wrong_parameters_do_no_harm(void **state) {
    (void)state;
    const char *const requests[] = {"textDocument/hover", "textDocument/inlayHint",
                                    "textDocument/codeAction", "workspace/executeCommand"};
    const char *const notifications[] = {"textDocument/didOpen",
                                         "textDocument/didChange",
                                         "textDocument/didSave",
                                         "workspace/didChangeConfiguration",
                                         "workspace/didChangeWorkspaceFolders",
                                         "$/cancelRequest",
                                         "textDocument/didClose"};
    const char *const wrong[] = {
        "null", "[1]", "{'textDocument':3,'event':{'added':[4,{'uri':5}]},'command':'other'}",
        format("{'textDocument':{'uri':'%s','text':1},'position':{'line':'x'},'range':[],"
               "'contentChanges':[1,{'text':2},{'text':'','range':{}}]}",
               uri_of("a.c"))};
    start();
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        open_buffer(uri_of("a.c"), "int x;\n");
        change_buffer(uri_of("a.c"), range(900, 5, -3, 70000), "é");
        for (size_t k = 0; k < COUNT_OF(notifications); k++)
            notify(notifications[k], "%s", wrong[i]);
        for (size_t k = 0; k < COUNT_OF(requests); k++)
            expect_error(request(requests[k], "%s", wrong[i]), INVALID_PARAMS);
    }
    assert_true(json_is_null(ask_about_line("textDocument/hover", "untitled:1", 9)));
    expect_orderly_end();
}

static void an_endless_header_takes_no_memory(void **state) {
    (void)state;
    static char megabyte[1 << 20];
    memset(megabyte, 'x', sizeof megabyte - 1);
    start();
    long before = child_peak_memory();
    for (int i = 0; i < 24; i++)
        send_bytes(megabyte);
    expect_error(request("no/such", "{}"), METHOD_NOT_FOUND);
    assert_true(child_peak_memory() - before < 8 * 1024);
}

// Returns how many it sent before the server stopped taking them.
static size_t send_without_reading(void) {
    const char *body = "{\"jsonrpc\":\"2.0\",\"id\":0,\"method\":\"no/such\"}";
    const char *message = format("Content-Length: %zu\r\n\r\n%s", strlen(body), body);
    struct pollfd input = {.fd = child.input, .events = POLLOUT};
    size_t count = 0;
    for (; poll(&input, 1, 500) > 0; count++) {
        assert_true(count < 100000);
        send_bytes(message);
    }
    return count;
}

static void an_editor_that_stops_reading_is_made_to_wait(void **state) {
    (void)state;
    start();
    for (size_t count = send_without_reading(); count; count--)
        expect_error(take(NULL), METHOD_NOT_FOUND);
    expect_orderly_end();
}

static void an_editor_that_leaves_without_reading_is_not_waited_for(void **state) {
    (void)state;
    start();
    send_without_reading();
    child_close_input();
    assert_int_equal(child_wait(), 1);
}

static void it_ends_when_nobody_can_read(void **state) {
    (void)state;
    start();
    close(child.output);
    child.output = -1;
    send_body("7");
    assert_int_equal(child_wait(), 1);
}

static void it_ends_with_the_editors_process(void **state) {
    (void)state;
    pid_t editor = fork();
    assert_true(editor >= 0);
    if (editor == 0)
        _exit((int)sleep(60));
    child_start(false);
    initialize(uri_of(""), format("'processId':%d", editor));
    kill(editor, SIGKILL);
    waitpid(editor, NULL, 0);
    assert_int_equal(child_wait(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CHILD_TEST(requests_must_come_in_order),
        CHILD_TEST(exit_without_shutdown_gives_1),
        CHILD_TEST(input_may_end_within_a_message),
        CHILD_TEST(input_and_output_may_be_files),
        CHILD_TEST(one_bad_header_costs_one_message),
        CHILD_TEST(bad_messages_get_their_errors),
        CHILD_TEST(wrong_parameters_do_no_harm),
        CHILD_TEST(an_endless_header_takes_no_memory),
        CHILD_TEST(an_editor_that_stops_reading_is_made_to_wait),
        CHILD_TEST(an_editor_that_leaves_without_reading_is_not_waited_for),
        CHILD_TEST(it_ends_when_nobody_can_read),
        CHILD_TEST(it_ends_with_the_editors_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
