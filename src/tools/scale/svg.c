// Draws the measured speed-up over the band of predicted ones, for a light or a dark page.
#include "base/diagnostic_print.h"
#include "base/unicode.h"
#include "tools/profile/wording.h"
#include "tools/scale/scaling.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH = 720,
    HEIGHT = 480,
    LEFT = 64,
    RIGHT = WIDTH - 64,
    TOP = 116,
    BOTTOM = HEIGHT - 60,
    KEY_Y = 88,
    LONGEST_TITLE = 64,
    MOST_TICKS = 8,
};

static const char style[] =
    "<style>\n"
    "text { font: 13px system-ui, sans-serif; fill: #57606a }\n"
    ".title { font-size: 17px; font-weight: 600 }\n"
    ".value { font-weight: 600 }\n"
    ".title, .value { fill: #1f2328 }\n"
    ".page { fill: #fff }\n"
    ".grid { stroke: #e4e7eb }\n"
    ".band { fill: #0969da; fill-opacity: .16; stroke: #0969da; stroke-width: 1.25 }\n"
    ".burdened { fill: none; stroke: #6e7781; stroke-width: 1.5; stroke-dasharray: 5 4 }\n"
    ".measured { fill: none; stroke: #1f2328; stroke-width: 2; stroke-linejoin: round }\n"
    ".point { fill: #1f2328; stroke: #fff; stroke-width: 1.5 }\n"
    ".below { fill: #fff; stroke: #cf222e; stroke-width: 2.5 }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "text { fill: #9ea7b3 }\n"
    ".title, .value { fill: #e6edf3 }\n"
    ".page { fill: #0d1117 }\n"
    ".grid { stroke: #272d36 }\n"
    ".band { fill: #58a6ff; fill-opacity: .22; stroke: #58a6ff }\n"
    ".burdened { stroke: #9ea7b3 }\n"
    ".measured { stroke: #e6edf3 }\n"
    ".point { fill: #e6edf3; stroke: #0d1117 }\n"
    ".below { fill: #0d1117; stroke: #ff7b72 }\n"
    "}\n"
    "</style>\n";

typedef struct {
    Text *svg;
    const Scaling *scaling;
    const Measurement *first, *last;
    double step, top; // of the axis of speed-ups
} Chart;

static double x_of(const Chart *chart, double workers) {
    if (chart->last->workers == 1)
        return (LEFT + RIGHT) / 2.0;
    return LEFT + (RIGHT - LEFT) * (workers - 1) / (chart->last->workers - 1);
}

static double y_of(const Chart *chart, double speedup) {
    return BOTTOM - (BOTTOM - TOP) * speedup / chart->top;
}

static void add_escaped(Text *svg, const char *string) {
    size_t length = strlen(string), shown = length > LONGEST_TITLE ? LONGEST_TITLE : length;
    while (shown && !unicode_starts_character(string[shown]))
        shown--;
    Text printable = {0};
    text_add_escaped(&printable, string, shown);
    for (const char *next = text_string(&printable); *next; next++)
        if (strchr("<>&\"", *next))
            text_print(svg, "&#%d;", *next);
        else
            text_add_char(svg, *next);
    text_add(svg, shown < length ? "..." : "");
    text_free(&printable);
}

static void add_title(const Chart *chart) {
    const Scaling *scaling = chart->scaling;
    text_add(chart->svg, "<title>Speed-up of ");
    add_escaped(chart->svg, scaling->title);
    text_print(chart->svg, "</title>\n%s<rect class=\"page\" width=\"%d\" height=\"%d\"/>\n", style,
               WIDTH, HEIGHT);
    text_print(chart->svg, "<text class=\"title\" x=\"%d\" y=\"34\">", LEFT);
    add_escaped(chart->svg, scaling->title);
    text_print(chart->svg, "</text>\n<text x=\"%d\" y=\"56\">%.3g s on one worker, best of %u",
               LEFT, chart->first->best.seconds, scaling->repeats);
    if (scaling->study) {
        const Profile *profile = &scaling->study->profile;
        Arena arena = {0};
        text_print(chart->svg, "; parallelism %s",
                   word_ratio(&arena, profile_parallelism(profile->work, profile->span)));
        arena_free(&arena);
    }
    text_add(chart->svg, "</text>\n");
}

static void add_axes(const Chart *chart) {
    for (long tick = 0; tick <= lround(chart->top / chart->step); tick++) {
        double value = (double)tick * chart->step, y = y_of(chart, value);
        text_print(chart->svg,
                   "<path class=\"grid\" d=\"M%d %.1fH%d\"/>"
                   "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%g</text>\n",
                   LEFT, y, RIGHT, LEFT - 12, y + 4, value);
    }
    double latest = -WIDTH;
    LIST_EACH (each, &chart->scaling->measurements) {
        double x = x_of(chart, each->workers);
        if (x - latest < 28)
            continue;
        text_print(chart->svg, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">%u</text>\n", x,
                   BOTTOM + 20, each->workers);
        latest = x;
    }
    text_print(chart->svg,
               "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">Workers</text>\n"
               "<text transform=\"translate(20 %d) rotate(-90)\" text-anchor=\"middle\">"
               "Speed-up over one worker</text>\n",
               (LEFT + RIGHT) / 2, BOTTOM + 44, (TOP + BOTTOM) / 2);
}

static void add_vertex(const Chart *chart, const Measurement *each, double speedup) {
    text_print(chart->svg, "%.1f,%.1f ", x_of(chart, each->workers), y_of(chart, speedup));
}

static bool shows_burden(const Chart *chart) {
    return chart->last->bounds.burdened < 0.97 * chart->last->bounds.least;
}

static void add_bounds(const Chart *chart) {
    const Scaling *scaling = chart->scaling;
    text_add(chart->svg, "<polygon class=\"band\" points=\"");
    LIST_EACH (each, &scaling->measurements)
        add_vertex(chart, each, each->bounds.most);
    for (size_t i = scaling->measurements.count; i--;)
        add_vertex(chart, &chart->first[i], chart->first[i].bounds.least);
    text_add(chart->svg, "\"/>\n");
    if (!shows_burden(chart))
        return;
    text_add(chart->svg, "<polyline class=\"burdened\" points=\"");
    LIST_EACH (each, &scaling->measurements)
        add_vertex(chart, each, each->bounds.burdened);
    text_add(chart->svg, "\"/>\n");
}

static void add_measurements(const Chart *chart) {
    text_add(chart->svg, "<polyline class=\"measured\" points=\"");
    LIST_EACH (each, &chart->scaling->measurements)
        add_vertex(chart, each, each->speedup);
    text_add(chart->svg, "\"/>\n");
    LIST_EACH (each, &chart->scaling->measurements)
        text_print(chart->svg,
                   "<circle class=\"%s\" cx=\"%.1f\" cy=\"%.1f\" r=\"4.5\">"
                   "<title>On %u: %.3g s, %.2f times as fast</title></circle>\n",
                   measurement_is_below(each) ? "below" : "point", x_of(chart, each->workers),
                   y_of(chart, each->speedup), each->workers, each->best.seconds, each->speedup);
    text_print(chart->svg, "<text class=\"value\" x=\"%.1f\" y=\"%.1f\">%.*f</text>\n",
               x_of(chart, chart->last->workers) + 9, y_of(chart, chart->last->speedup) + 4,
               chart->last->speedup < 9.995 ? 2 : 1, chart->last->speedup);
}

// Returns where the next one goes.
static int add_key_entry(const Chart *chart, int x, const char *mark, const char *label) {
    text_print(chart->svg,
               "<g transform=\"translate(%d %d)\">%s<text x=\"28\" y=\"4\">%s</text></g>\n", x,
               KEY_Y, mark, label);
    return x + 52 + 7 * (int)strlen(label);
}

static void add_key(const Chart *chart) {
    int x = add_key_entry(
        chart, LEFT,
        "<path class=\"measured\" d=\"M0 0H22\"/><circle class=\"point\" cx=\"11\" r=\"4.5\"/>",
        "Measured");
    if (chart->scaling->study)
        x = add_key_entry(chart, x, "<rect class=\"band\" y=\"-6\" width=\"22\" height=\"12\"/>",
                          "Predicted");
    if (shows_burden(chart))
        x = add_key_entry(chart, x, "<path class=\"burdened\" d=\"M0 0H22\"/>",
                          "If every task is stolen");
    if (scaling_shortfall(chart->scaling))
        add_key_entry(chart, x, "<circle class=\"below\" cx=\"14\" r=\"4.5\"/>",
                      "Below the bounds");
}

void scaling_to_svg(const Scaling *scaling, Text *svg) {
    const Measurement *first = scaling->measurements.items;
    Chart chart = {svg, scaling, first, first + scaling->measurements.count - 1, .step = 0.25};
    while (scaling_top(scaling) > chart.step * MOST_TICKS)
        chart.step *= 2;
    chart.top = chart.step * ceil(scaling_top(scaling) / chart.step);

    text_print(svg,
               "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"%d\" height=\"%d\" "
               "viewBox=\"0 0 %d %d\">\n",
               WIDTH, HEIGHT, WIDTH, HEIGHT);
    add_title(&chart);
    add_key(&chart);
    add_axes(&chart);
    if (scaling->study)
        add_bounds(&chart);
    add_measurements(&chart);
    text_add(svg, "</svg>\n");
}
