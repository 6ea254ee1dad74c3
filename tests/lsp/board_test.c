// What a dialogue makes of a given board. This file takes the place of the engine's client, so that
// it can give states that are hard to bring about, and at an exact moment.
#include "peer.h"

#include "base/path.h"
#include "lsp/dialogue.h"
#include "lsp/sites.h"
#include "project/trust.h"
#include "support/unit.h"

#include <string.h>
#include <sys/stat.h>

struct Client {
    json_t *board;
    int opened, runs, saves;
    const char *run_once;
};

static Client engine;
static Dialogue dialogue;

Client *client_open(uv_loop_t *loop, const ClientOptions *options) {
    (void)loop;
    (void)options;
    engine.opened++;
    return &engine;
}

void client_close(Client *client) {
    client->opened--;
}

const json_t *client_board(const Client *client) {
    return client->board;
}

const json_t *client_project(const Client *client) {
    return json_object_get(client->board, "project");
}

const json_t *client_tool(const Client *client, const char *part, const char *tool) {
    return json_object_get(client->board, format("%s/%s", part, tool));
}

void client_run_again(Client *client) {
    client->runs++;
}

void client_run_once(Client *client, const char *tool) {
    client->run_once = format("%s", tool);
}

void client_pause(Client *client, bool is_paused) {
    (void)client, (void)is_paused;
}

void client_notice_save(Client *client) {
    client->saves++;
}

static void send_to_dialogue(const char *bytes, size_t length) {
    for (size_t taken = 0; taken < length;)
        taken += dialogue_read(&dialogue, bytes + taken, length - taken);
}

static bool receive_from_dialogue(Text *bytes) {
    dialogue_update(&dialogue);
    Text *output = &dialogue.editor.output;
    bool any = output->length > 0;
    text_add(bytes, text_string(output));
    text_free(output);
    return any;
}

static void post(const char *key, json_t *value) {
    json_object_set(engine.board, key, value);
    dialogue.has_news = true;
}

// Lets the server send all that it has to.
static void settle(void) {
    request("no/such", "{}");
}

static json_t *diagnostics_of(const char *path) {
    settle();
    return await_diagnostics(uri_of(path), "[", true);
}

static const char source[] = "int sum;\n"
                             "void f(void) { /*é😀*/ sum++; }\n"
                             "int g(void) { return sum; }\n";

static json_t *result_with(json_t *fields) {
    json_object_set_new(fields, "sources", json_pack("{ss}", "a.c", source));
    return fields;
}

static json_t *race(void) {
    return result_with(parse(
        "{'findings':[{'file':'a.c','line':2,'from':22,'to':25,'level':'error','rule':'race',"
        "'message':'race on *sum, written here in f','fix':'Use a lock.','related':["
        "{'file':'a.c','line':3,'from':21,'to':24,'marked':true,'message':'and read here in g'},"
        "{'file':'b.c','line':1,'minor':true,'message':'called from main'}],'edits':["
        "{'title':'Ignore','kind':'suppress','file':'a.c','line':2,'at':0,'text':'// x\\n'}]}]}"));
}

static json_t *profile(void) {
    return result_with(parse(
        "{'data':{'unit':'instructions','work':2000000,'span':100000,'speedup':{'cores':8},"
        "'advice':[{'file':'a.c','line':3,'title':'coarsen f','why':'Its tasks are short.',"
        "'loop':{'file':'a.c','line':2}}],'sites':["
        "{'file':'a.c','line':2,'kind':'spawn','function':'main','callee':'my_f','count':922000,"
        "'work':1200000,'span':100000,'on_span':50000},"
        "{'file':'a.c','line':3,'kind':'call','function':'main','callee':'g','count':1,"
        "'work':10000,'span':10000,'on_span':0}]}}"));
}

static int set_up(void **state) {
    (void)state;
    peer_reset((Transport){send_to_dialogue, receive_from_dialogue});
    Failure failure = {0};
    assert_true(trust_grant(enter_scratch_folder(), &failure));
    write_file("heddle.yaml", "version: 1\nsources: [a.c]\n");
    write_file("a.c", source);
    dialogue = (Dialogue){0};
    engine = (Client){.board = parse("{'project':{'tools':['race','profile']}}")};
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    dialogue_free(&dialogue);
    leave_scratch_folder();
    return engine.opened;
}

static void start(const char *capabilities) {
    initialize(uri_of(""), format("'capabilities':{%s}", capabilities));
}

static void each_end_of_a_race_names_the_other(void **state) {
    (void)state;
    start("");
    post("result/race", race());
    json_t *list = diagnostics_of("a.c");
    assert_int_equal(json_array_size(list), 2);
    expect_json(list, "0.message",
                "'race on *sum, written here in f, and read at a.c:3 in g\\nfix: Use a lock.'");
    expect_json(list, "1.message",
                "'race on *sum, written at a.c:2 in f, and read here in g\\nfix: Use a lock.'");
    expect_json(list, "0.range", "%s", range(1, 23, 1, 26));
    expect_json(list, "1.relatedInformation.0.location", "{'uri':'%s','range':%s}", uri_of("a.c"),
                range(1, 23, 1, 26));
    expect_json(list, "1.relatedInformation.1.location.uri", "'%s'", uri_of("b.c"));
    expect_json(list, "1.code", "'race'");
    expect_json(list, "1.severity", "1");
    post("result/race", parse("{'findings':[]}"));
    expect_json(diagnostics_of("a.c"), "", "[]");
}

static void the_editor_chooses_the_encoding(void **state) {
    (void)state;
    start("'general':{'positionEncodings':['utf-7','utf-8','utf-16']}");
    post("result/race", race());
    expect_json(diagnostics_of("a.c"), "0.range", "%s", range(1, 26, 1, 29));
}

static void markers_follow_the_buffer_and_then_the_disk(void **state) {
    (void)state;
    start("");
    post("result/race", race());
    open_buffer(uri_of("a.c"), source);
    change_buffer(uri_of("a.c"), range(1, 23, 1, 23), "😀 ");
    change_buffer(uri_of("a.c"), range(0, 0, 0, 0), "\n\n");
    json_t *list = diagnostics_of("a.c");
    expect_json(list, "0.range", "%s", range(3, 26, 3, 29));
    expect_within(string_at(list, "0.message"), "read at a.c:5");
    change_buffer(uri_of("a.c"), NULL, source + strlen("int sum;\n"));
    expect_json(diagnostics_of("a.c"), "0.range", "%s", range(0, 23, 0, 26));

    write_file("a.c", UNICODE_BOM "void f(void) { /*\xE9\xE9\xE9\xE9*/ sum++; }\r\n");
    notify("textDocument/didClose", "{'textDocument':{'uri':'%s'}}", uri_of("a.c"));
    expect_json(diagnostics_of("a.c"), "0.range", "%s", range(0, 24, 0, 27));
}

static void what_tools_say_alike_is_there_once(void **state) {
    (void)state;
    start("");
    json_t *broken = parse("{'failure':{'kind':'build','message':'it did not build'},"
                           "'build_messages':[{'file':'a.c','line':1,'column':5,'level':'error',"
                           "'message':'unknown name'}]}");
    post("result/race", broken);
    post("status/race", parse("{'state':'building','stale':true}"));
    expect_json(diagnostics_of("a.c"), "0.message", "'[stale] unknown name'");
    post("result/profile", broken);
    expect_json(diagnostics_of("a.c"), "",
                "[{'range':%s,'severity':1,'source':'heddle','message':'unknown name'}]",
                range(0, 4, 0, 7));
}

static void a_name_is_underlined_whole(void **state) {
    (void)state;
    start("");
    post("result/race", parse("{'build_messages':[{'file':'b.c','line':1,'column':5,"
                              "'level':'error','message':'unknown name'}],"
                              "'sources':{'b.c':'int größe;'}}"));
    expect_json(diagnostics_of("b.c"), "0.range", "%s", range(0, 4, 0, 9));
}

static void failures_have_a_place(void **state) {
    (void)state;
    start("");
    json_t *failed = parse("{'failure':{'kind':'exit','message':'it failed','hint':'mend it',"
                           "'log':'1\\n2\\n3\\n4\\n5\\n6\\n'}}");
    post("result/race", failed);
    post("result/profile", failed);
    json_t *list = diagnostics_of("heddle.yaml");
    assert_int_equal(json_array_size(list), 1);
    expect_json(list, "0.message",
                "'it failed (race, profile)\\n2\\n3\\n4\\n5\\n6\\nfix: mend it'");
    expect_json(list, "0.range", "%s", range(0, 0, 0, 10));

    post("project", parse("{'problem':{'file':'heddle.yaml','line':2,'message':'no such key'},"
                          "'remote':{'host':'big','state':'lost','message':'it timed out',"
                          "'hint':'wait'}}"));
    list = diagnostics_of("heddle.yaml");
    expect_json(list, "0.range.start.line", "1");
    expect_json(list, "1.message", "'no connection to big: it timed out\\nfix: wait'");
}

static void advice_is_only_information(void **state) {
    (void)state;
    start("");
    post("result/profile", parse("{'findings':[{'file':'a.c','line':2,'level':'warning',"
                                 "'message':'coarsen f','why':'Its tasks are short.'}]}"));
    expect_json(diagnostics_of("a.c"), "0.severity", "3");
}

static void an_action_is_offered_while_its_line_is_unchanged(void **state) {
    (void)state;
    const char *uri = uri_of("a.c"), *method = "textDocument/codeAction";
    start(TAKES_EDITS);
    post("result/race", race());
    open_buffer(uri, "\r\nint sum;\r\nvoid f(void) { /*é😀*/ sum++; }\r\nint g(void) { }\r\n");
    settle();
    expect_json(ask_about_line(method, uri, 3), "0.edit",
                "{'changes':{'%s':[{'range':%s,'newText':'// x\\r\\n'}]}}", uri, range(2, 0, 2, 0));
    expect_json(ask_about_line(method, uri, 1), "", "[]");
    json_t *both =
        request(method, "{'textDocument':{'uri':'%s'},'range':%s}", uri, range(0, 0, 9, 0));
    assert_int_equal(json_array_size(at(both, "result")), 1);

    change_buffer(uri, range(2, 0, 2, 0), "// x\r\n");
    expect_json(ask_about_line(method, uri, 3), "", "[]");
    change_buffer(uri, range(2, 0, 3, 0), "static ");
    expect_json(ask_about_line(method, uri, 2), "", "[]");
}

static void an_editor_that_takes_only_commands_gets_no_action(void **state) {
    (void)state;
    assert_null(
        json_object_get(at(initialize(uri_of(""), ""), "capabilities"), "codeActionProvider"));
    post("result/race", race());
    diagnostics_of("a.c");
    json_t *answer = request("textDocument/codeAction", "{'textDocument':{'uri':'%s'},'range':%s}",
                             uri_of("a.c"), range(0, 0, 9, 0));
    expect_json(answer, "result", "[]");
}

static void sites_over_the_threshold_have_figures(void **state) {
    (void)state;
    const char *uri = uri_of("a.c"), *label = "'work 1.2M (60%), span 100K, 922K spawns'";
    start("'workspace':{'inlayHint':{'refreshSupport':true}}");
    post("result/profile", profile());
    take("workspace/inlayHint/refresh");
    expect_json(ask_about_line("textDocument/inlayHint", uri, 1), "",
                "[{'position':{'line':1,'character':31},'label':%s,'paddingLeft':true}]", label);
    expect_json(ask_about_line("textDocument/inlayHint", uri, 2), "", "[]");
    expect_json(ask_about_line("textDocument/codeLens", uri, 0), "0.command.title", "%s", label);
    assert_int_equal(count_waiting("workspace/inlayHint/refresh"), 0);

    notify("workspace/didChangeConfiguration", "{'settings':{'heddle':{'threshold':0.1}}}");
    take("workspace/inlayHint/refresh");
    expect_json(ask_about_line("textDocument/inlayHint", uri, 2), "0.label",
                "'work 10K (<1%%), span 10K, 1 call'");
    assert_int_equal(count_waiting("workspace/codeLens/refresh"), 0);

    notify("workspace/didChangeConfiguration",
           "{'settings':{'inlayHints':false,'codeLenses':false}}");
    take("workspace/inlayHint/refresh");
    notify("workspace/didChangeConfiguration", "{'settings':{'threshold':2}}");
    expect_json(ask_about_line("textDocument/inlayHint", uri, 1), "", "[]");
    assert_int_equal(count_waiting("workspace/inlayHint/refresh"), 0);
}

static void counts_are_brief(void **state) {
    (void)state;
    Arena arena = {0};
    assert_string_equal(brief_count(&arena, 999), "999");
    assert_string_equal(brief_count(&arena, 9960), "10K");
    assert_string_equal(brief_count(&arena, 999600), "1.0M");
    assert_string_equal(brief_amount(&arena, parse("{'unit':'nanoseconds'}"), 4560000), "4.6 ms");
    arena_free(&arena);
}

static const char *hover_text(const char *capabilities, const char *kind) {
    start(capabilities);
    post("result/race", race());
    post("result/profile", profile());
    settle();
    assert_true(json_is_null(ask_about_line("textDocument/hover", uri_of("a.c"), 0)));
    json_t *hover = ask_about_line("textDocument/hover", uri_of("a.c"), 1);
    expect_json(hover, "contents.kind", "'%s'", kind);
    return string_at(hover, "contents.value");
}

static void a_hover_explains_in_markdown(void **state) {
    (void)state;
    const char *text =
        hover_text("'textDocument':{'hover':{'contentFormat':['markdown']}}", "markdown");
    expect_within(text, "**race on \\*sum, written here in f, and read at a.c:3 in g**");
    expect_within(text, "Fix: Use a lock.");
    assert_null(strstr(text, "called from"));
    expect_within(
        string_at(ask_about_line("textDocument/hover", uri_of("a.c"), 2), "contents.value"),
        "- b.c:1: called from main");
    expect_within(text, "**spawn of my\\_f, in main**");
    expect_within(text, "parallelism 12.0");
    // 12 / (11 / 8 + 1) is 5.05.
    expect_within(text, "\n    8    5.1 to   8.0  ██████████░░░░░░\n");
    expect_within(text, "Advice at a.c:3: coarsen f. Its tasks are short.");
}

static void a_hover_may_be_plain(void **state) {
    (void)state;
    const char *text = hover_text("", "plaintext");
    expect_within(text, "race on *sum");
    assert_null(strpbrk(text, "\\`"));
}

static void progress_begins_once_it_is_accepted(void **state) {
    (void)state;
    start("'window':{'workDoneProgress':true}");
    post("status/race", parse("{'state':'building','started':1}"));
    json_t *create = take("window/workDoneProgress/create");
    settle();
    assert_int_equal(count_waiting("$/progress"), 0);
    send_body(format("{\"jsonrpc\":\"2.0\",\"id\":%lld,\"result\":null}",
                     json_integer_value(at(create, "id"))));
    json_t *begin = take("$/progress");
    expect_json(begin, "params.value.kind", "'begin'");
    assert_true(json_equal(at(begin, "params.token"), at(create, "params.token")));
    post("status/race", parse("{'state':'findings','outcome':'findings','summary':'2 races'}"));
    expect_json(take("$/progress"), "params.value", "{'kind':'end','message':'race: 2 races'}");
    expect_json(await_status("2 races"), "tools.0.state", "'findings'");
}

static void saves_and_the_command_reach_the_engine(void **state) {
    (void)state;
    start("");
    settle();
    notify("textDocument/didSave", "{'textDocument':{'uri':'%s'}}", uri_of("a.c"));
    expect_json(request("workspace/executeCommand", "{'command':'heddle.runAgain'}"), "result",
                "null");
    assert_true(engine.saves == 1 && engine.runs == 1);
}

static json_t *run_once(const char *arguments) {
    return request("workspace/executeCommand", "{'command':'heddle.runOnce','arguments':%s}",
                   arguments);
}

static void one_tool_runs_in_a_named_project(void **state) {
    (void)state;
    start("");
    const char *root = string_at(await_status("watching"), "root");
    expect_json(run_once("['/elsewhere','scale']"), "error.code", "-32602");
    expect_json(run_once(format("['%s']", root)), "error.code", "-32602");
    expect_json(run_once("7"), "error.code", "-32602");
    assert_null(engine.run_once);
    expect_json(run_once(format("['%s','scale']", root)), "result", "null");
    assert_string_equal(engine.run_once, "scale");
}

static void the_board_is_relayed_only_on_request(void **state) {
    (void)state;
    start("");
    settle();
    assert_int_equal(count_waiting("heddle/board"), 0);
    notify("workspace/didChangeConfiguration", "{'settings':{'board':true}}");
    expect_json(take("heddle/board"), "params.changes", "{'project':{'tools':['race','profile']}}");
    post("console/race", parse("['hello']"));
    expect_json(take("heddle/board"), "params.changes", "{'console/race':['hello']}");
    json_object_del(engine.board, "console/race");
    expect_json(take("heddle/board"), "params.changes", "{'console/race':null}");
    settle();
    assert_int_equal(count_waiting("heddle/board"), 0);
}

static void an_editor_may_explain_trust_itself(void **state) {
    (void)state;
    Failure failure = {0};
    char *root = path_resolve(".");
    assert_true(trust_revoke(root, &failure));
    free(root);
    initialize(uri_of(""), "'initializationOptions':{'messages':false,'board':true}");
    await_status("untrusted");
    assert_int_equal(count_waiting("window/showMessage") + count_waiting("heddle/board"), 0);
}

static void a_removed_folder_takes_its_project_along(void **state) {
    (void)state;
    start("");
    post("result/race", race());
    await_diagnostics(uri_of("a.c"), "race", true);
    notify("workspace/didChangeWorkspaceFolders", "{'event':{'removed':[{'uri':'%s'}]}}",
           uri_of(""));
    expect_json(diagnostics_of("a.c"), "", "[]");
    await_status("closed");
    assert_int_equal(engine.opened, 0);
}

static void a_place_in_a_pipe_is_not_read(void **state) {
    (void)state;
    assert_int_equal(mkfifo("pipe.c", 0600), 0);
    start("");
    post("result/race", parse("{'findings':[{'file':'pipe.c','line':7,'message':'odd'}]}"));
    expect_json(diagnostics_of("pipe.c"), "0.range", "%s", range(6, 0, 6, 0));
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(each_end_of_a_race_names_the_other),
        TEST(the_editor_chooses_the_encoding),
        TEST(markers_follow_the_buffer_and_then_the_disk),
        TEST(what_tools_say_alike_is_there_once),
        TEST(a_name_is_underlined_whole),
        TEST(failures_have_a_place),
        TEST(advice_is_only_information),
        TEST(an_action_is_offered_while_its_line_is_unchanged),
        TEST(an_editor_that_takes_only_commands_gets_no_action),
        TEST(sites_over_the_threshold_have_figures),
        TEST(counts_are_brief),
        TEST(a_hover_explains_in_markdown),
        TEST(a_hover_may_be_plain),
        TEST(progress_begins_once_it_is_accepted),
        TEST(saves_and_the_command_reach_the_engine),
        TEST(one_tool_runs_in_a_named_project),
        TEST(the_board_is_relayed_only_on_request),
        TEST(an_editor_may_explain_trust_itself),
        TEST(a_removed_folder_takes_its_project_along),
        TEST(a_place_in_a_pipe_is_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
