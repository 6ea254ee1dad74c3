// Offsets, positions and URIs, and how places follow edits. The random cases have fixed seeds.
#include "lsp/diff.h"
#include "lsp/uri.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

static uint64_t seed;

static size_t pick(size_t count) {
    seed = seed * 6364136223846793005 + 1442695040888963407;
    return (seed >> 33) % count;
}

static Lines lines_of(const char *text) {
    Lines lines;
    lines_init(&lines, text, strlen(text));
    return lines;
}

static Text random_text(size_t longest) {
    static const char *const pieces[] = {"a", "b", " ", "é", "→", "😀", "\n", "\r", "\r\n"};
    Text text = {0};
    for (size_t count = pick(longest + 1); count; count--)
        text_add(&text, pieces[pick(COUNT_OF(pieces))]);
    return text;
}

static void columns_are_in_the_encodings_units(void **state) {
    (void)state;
    Lines lines = lines_of("x\r\né→😀total\r\n");
    size_t offset = strlen("x\r\né→😀");
    const size_t columns[] = {[ENCODING_UTF8] = 9, [ENCODING_UTF16] = 4, [ENCODING_UTF32] = 3};
    for (Encoding encoding = 0; encoding < COUNT_OF(columns); encoding++) {
        Position position = lines_position(&lines, offset, encoding);
        assert_int_equal(position.line, 1);
        assert_int_equal(position.character, columns[encoding]);
        assert_int_equal(lines_offset(&lines, position, encoding), offset);
    }
    assert_int_equal(lines_offset(&lines, (Position){1, 3}, ENCODING_UTF16), offset - 4);
    assert_int_equal(lines_offset(&lines, (Position){0, 99}, ENCODING_UTF16), 1);
    assert_int_equal(lines_offset(&lines, (Position){99, 0}, ENCODING_UTF16), lines.text.length);
    lines_free(&lines);
}

static void stray_bytes_are_latin_1(void **state) {
    (void)state;
    const char raw[] = "\xE9t\xC3\xA9 \xC0\xAF \xED\xA0\x80 \xF0\x9F";
    Text text = {0};
    unicode_add_decoded(&text, raw, strlen(raw));
    assert_string_equal(text_string(&text), "été À¯ í\xC2\xA0\xC2\x80 ð\xC2\x9F");
    text_free(&text);
}

static size_t random_offset(const Lines *lines) {
    return lines_offset(lines, (Position){pick(8), pick(6)}, pick(3));
}

static void an_edited_text_has_the_lines_of_a_fresh_one(void **state) {
    (void)state;
    seed = 1;
    Lines lines = lines_of("");
    for (int round = 0; round < 20000; round++) {
        size_t a = random_offset(&lines), b = random_offset(&lines);
        Text added = random_text(6);
        lines_replace(&lines, (Span){a < b ? a : b, a < b ? b : a}, text_string(&added),
                      added.length);
        Lines fresh = lines_of(lines_at(&lines, 0));
        assert_int_equal(lines_count(&lines), lines_count(&fresh));
        assert_memory_equal(lines.starts.items, fresh.starts.items,
                            lines_count(&fresh) * sizeof(size_t));
        lines_free(&fresh);
        text_free(&added);
    }
    lines_free(&lines);
}

// In both texts, [ and ] are around what is underlined.
static void expect_move(const char *marked_before, const char *marked_after) {
    const char *marked[] = {marked_before, marked_after};
    Lines texts[2];
    Span spans[2];
    for (int i = 0; i < 2; i++) {
        texts[i] = lines_of(marked[i]);
        spans[i] = (Span){strcspn(marked[i], "["), strcspn(marked[i], "]") - 1};
        lines_replace(&texts[i], (Span){spans[i].from, spans[i].from + 1}, "", 0);
        lines_replace(&texts[i], (Span){spans[i].to, spans[i].to + 1}, "", 0);
    }
    Move *moves = diff_lines(&texts[0], &texts[1]);
    size_t line = lines_position(&texts[0], spans[0].from, ENCODING_UTF8).line;
    Span found = diff_follow(&texts[0], &texts[1], line, moves[line], spans[0]);
    if (found.from != spans[1].from || found.to != spans[1].to)
        fail_msg("%zu to %zu, in %s", found.from, found.to, marked_after);
    free(moves);
    lines_free(&texts[0]);
    lines_free(&texts[1]);
}

static void a_place_follows_its_text(void **state) {
    (void)state;
    expect_move("a\n[sum] += x;\nb", "new\n\na\n[sum] += x;\nb");
    expect_move("a\n[sum] += x;\nb", "a\r\n[sum] += x;\r\nb");
    expect_move("a\n[sum] += x;\nb", UNICODE_BOM "a\n\t\t[sum] += x;\nb");
    expect_move("[sum] += x;", UNICODE_BOM "[sum] += x;");
    expect_move("a\n[sum] += x;\nb", "a\n/* é */ [sum] += x;\nb");
    expect_move("a\nx = [sum] + 1;\nb", "a\ny = [sum] + 2;\nb");
    expect_move("a\n  [sum] += x;\nb", "a\n  [other += x;]\nb");
    expect_move("a\n[sum] += x;\nb", "a\n[]b");
    expect_move("a\n[sum] += x;", "[]a");
    expect_move("a\n[sum] += x;\nb", "a\nlock();\n[sum] += x * 2;\nunlock();\nb");
    expect_move("a\n[n]++;\nb", "a\nif (x) {\n[n]++; // a long remark on this line\n}\nb");
    expect_move("f() {\nn++;\n}\ng() {\n[n]++;\n}\n", "g() {\n[n]++;\n}\n// end\n");
}

static void any_two_texts_give_places_that_exist(void **state) {
    (void)state;
    seed = 2;
    for (int round = 0; round < 5000; round++) {
        Text a = random_text(40), b = random_text(40);
        Lines before = lines_of(text_string(&a)), after = lines_of(text_string(&b));
        Move *moves = diff_lines(&before, &after);
        for (size_t line = 0; line < lines_count(&before); line++) {
            assert_true(moves[line].line < lines_count(&after));
            assert_true(line == 0 || moves[line].line >= moves[line - 1].line);
            Span whole = lines_span(&after, moves[line].line);
            Span span =
                diff_follow(&before, &after, line, moves[line], lines_trimmed(&before, line));
            assert_true(whole.from <= span.from && span.from <= span.to && span.to <= whole.to);
            assert_true(unicode_starts_character(*lines_at(&after, span.from)));
            assert_true(unicode_starts_character(*lines_at(&after, span.to)));
        }
        free(moves);
        lines_free(&before);
        lines_free(&after);
        text_free(&a);
        text_free(&b);
    }
}

// The edits are made here, so it is known where each statement went.
static void check_random_edits(size_t count, size_t rarity) {
    Text a = {0}, b = {0};
    size_t *went = memory_new(count * sizeof *went), next = 0;
    for (size_t line = 0; line < count; line++) {
        for (; pick(rarity) == 0; next++)
            text_add(&b, pick(2) ? "}\n" : "added();\n");
        char words[40];
        bool is_statement = pick(4) > 0, is_kept = pick(rarity) > 0;
        snprintf(words, sizeof words, "step(%zu);\n", line);
        text_add(&a, is_statement ? words : "}\n");
        text_add(&b, !is_kept ? "" : is_statement ? words : "}\n");
        went[line] = is_kept && is_statement ? next : SIZE_MAX;
        next += is_kept;
    }
    Lines before = lines_of(text_string(&a)), after = lines_of(text_string(&b));
    Move *moves = diff_lines(&before, &after);
    for (size_t line = 0; line < count; line++)
        if (went[line] != SIZE_MAX)
            assert_true(moves[line].line == went[line] && moves[line].fate == LINE_SAME);
    free(moves);
    free(went);
    lines_free(&before);
    lines_free(&after);
    text_free(&a);
    text_free(&b);
}

static void every_kept_statement_is_found(void **state) {
    (void)state;
    seed = 3;
    for (int round = 0; round < 500; round++)
        check_random_edits(1 + pick(80), 2 + pick(10));
    check_random_edits(20000, 2);
    check_random_edits(200000, 1000);
}

static void uris_and_paths_convert(void **state) {
    (void)state;
    const char *pairs[][2] = {{"file:///a%20b/%C3%A9%25%23.c", "/a b/é%#.c"},
                              {"file://localhost/a/", "/a"},
                              {"file:/é%zz", "/é%zz"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        char *path = uri_to_path(pairs[i][0]);
        assert_string_equal(path, pairs[i][1]);
        free(path);
    }
    char *uri = uri_from_path(pairs[0][1]);
    assert_string_equal(uri, pairs[0][0]);
    free(uri);
    assert_null(uri_to_path("untitled:1"));
    assert_null(uri_to_path("file://elsewhere/a.c"));
    assert_null(uri_to_path("file:///a%00.c"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_are_in_the_encodings_units),
        cmocka_unit_test(stray_bytes_are_latin_1),
        cmocka_unit_test(an_edited_text_has_the_lines_of_a_fresh_one),
        cmocka_unit_test(a_place_follows_its_text),
        cmocka_unit_test(any_two_texts_give_places_that_exist),
        cmocka_unit_test(every_kept_statement_is_found),
        cmocka_unit_test(uris_and_paths_convert),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
