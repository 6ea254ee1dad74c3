// Numbers a trace's threads and labels, and finds their names, so that it stands without the
// program.
#include "trace/record/recorder.h"

#include "base/hash.h"
#include "base/strings.h"
#include "tools/json.h"
#include "trace/rules.h"

#include <unistd.h>

static void tell_thread(Recorder *recorder, uint32_t number, const char *name) {
    const Track *track = &recorder->tracks.items[number];
    json_array_append_new(recorder->facts,
                          json_pack("{si si si sb so}", "thread", number, "id", track->id,
                                    "process", track->process, "recorder",
                                    track->process == getpid(), "name", json_text(name)));
}

uint32_t names_track(Recorder *recorder, int process, int thread) {
    uint32_t number = (uint32_t)map_get(&recorder->track_numbers, (uint64_t)thread);
    uint64_t ended_in = number ? recorder->tracks.items[number].ended_in : 0;
    if (number && (!ended_in || ended_in + 2 > recorder->round))
        return number;
    if (!recorder->tracks.count)
        LIST_ADD(&recorder->tracks, (Track){0});
    if (recorder->tracks.count == MOST_THREADS)
        return 0;
    number = (uint32_t)recorder->tracks.count;
    LIST_ADD(&recorder->tracks, (Track){thread, .process = process});
    map_set(&recorder->track_numbers, (uint64_t)thread, number);
    tell_thread(recorder, number, NULL);
    return number;
}

void names_name_track(Recorder *recorder, uint32_t track, const char *name) {
    if (track)
        tell_thread(recorder, track, name);
}

Image *names_image(Recorder *recorder, const Chunk *chunk) {
    uint32_t number =
        (uint32_t)earlier(chunk->image, earlier(recorder->shared->images, MOST_LABELS));
    while (recorder->images.count <= number)
        LIST_ADD(&recorder->images, (Image){0});
    Image *image = &recorder->images.items[number];
    // An exec has ended any earlier image of this process.
    for (Image *other = recorder->images.items; !image->process && other < image; other++)
        other->is_gone |= other->process == chunk->process;
    image->process = chunk->process;
    return image;
}

static void tell_label(Recorder *recorder, uint32_t label, Kind kind, const char *name,
                       Place place) {
    json_t *fact =
        json_pack("{si ss so}", "label", label, "kind", kind_name(kind), "name", json_text(name));
    json_array_append_new(recorder->facts, place.file ? json_set_place(fact, place) : fact);
}

static uint32_t add_label(Recorder *recorder, Kind kind) {
    if (recorder->label_count == MOST_LABELS - 1)
        return 0;
    tell_label(recorder, ++recorder->label_count, kind, NULL, (Place){0});
    return recorder->label_count;
}

static uint32_t add_site_label(Recorder *recorder, const Image *image, Kind kind, uint64_t site) {
    uint32_t label = add_label(recorder, kind);
    if (label)
        LIST_ADD(&recorder->unplaced,
                 (Unplaced){label, (uint32_t)(image - recorder->images.items), site, kind});
    return label;
}

uint32_t names_new_label(Recorder *recorder, Image *image, Kind kind, uint64_t site) {
    uint32_t label = add_site_label(recorder, image, kind, site);
    if (kind == KIND_STRAND)
        add_site_label(recorder, image, KIND_SYNC, site);
    if (label)
        map_set(&image->labels, site * KIND_COUNT + kind, label);
    return label;
}

static bool is_systems(const char *file) {
    return string_starts(file, "/usr/") || strstr(file, "/include/heddle/") ||
           symbols_is_system_header(file);
}

// The user's own line, rather than one in a system header that was inlined into it.
static void place_label(Recorder *recorder, const Unplaced *unplaced) {
    Symbols *symbols = recorder->images.items[unplaced->image].symbols;
    if (!symbols)
        return;
    Calls calls = {0};
    symbols_add_calls(symbols, unplaced->site, &calls);
    Call call = calls.count ? calls.items[0]
                            : (Call){.function = symbols_name_code(symbols, unplaced->site)};
    for (size_t i = 1; i < calls.count && is_systems(call.place.file); i++)
        call = calls.items[i];
    tell_label(recorder, unplaced->label, unplaced->kind, call.function, call.place);
    LIST_FREE(&calls);
}

void names_place_labels(Recorder *recorder) {
    LIST_EACH (unplaced, &recorder->unplaced)
        place_label(recorder, unplaced);
    recorder->unplaced.count = 0;
    LIST_EACH (image, &recorder->images) {
        if (!image->is_gone || !image->symbols)
            continue;
        symbols_free(image->symbols);
        image->symbols = NULL;
    }
}

static void add_outline(Recorder *recorder, Image *image, const char *path) {
    uint64_t key = hash_string(HASH_START, path);
    char *rest = map_get(&recorder->outlined, key)
                     ? NULL
                     : symbols_copy_section(image->symbols, path, OUTLINE_SECTION);
    map_set(&recorder->outlined, key, true);
    if (!rest)
        return;
    for (char *line; (line = strsep(&rest, "\n"));) {
        const char *kind = strsep(&line, "\t"), *number = strsep(&line, "\t"),
                   *name = strsep(&line, "\t");
        uint64_t entry =
            line ? hash_string(hash_string(hash_string(HASH_START, number), name), line) : 0;
        if (!line || map_get(&recorder->outlined, entry))
            continue;
        map_set(&recorder->outlined, entry, true);
        Place place = {symbols_show_source(image->symbols, line),
                       (unsigned)strtoul(number, NULL, 10), 0};
        json_array_append_new(
            recorder->outline,
            json_set_place(json_pack("{so so}", "kind", json_text(kind), "name", json_text(name)),
                           place));
    }
    json_array_append_new(recorder->facts, json_pack("{sO}", "outline", recorder->outline));
}

// The first of an image's modules is its executable.
void names_take_module(Recorder *recorder, Image *image, uint32_t track, const char *text) {
    char *path;
    uint64_t bias = strtoull(text, &path, 16);
    if (*path++ != ' ')
        return;
    if (!image->symbols) {
        image->symbols = symbols_new(&recorder->arena);
        names_name_track(recorder, track, basename(path));
    }
    symbols_add_module(image->symbols, path, bias);
    add_outline(recorder, image, path);
}

SensorRecord *names_sensor(Recorder *recorder, uint32_t number, Kind kind) {
    while (recorder->sensors.count <= number)
        LIST_ADD(&recorder->sensors, (SensorRecord){0});
    SensorRecord *sensor = &recorder->sensors.items[number];
    if (!sensor->label)
        sensor->label = add_label(recorder, kind);
    return sensor;
}

static void switch_sensor(Recorder *recorder, const SensorRecord *sensor) {
    if (sensor->name)
        recorder->shared->switches[sensor - recorder->sensors.items] =
            sensor_rule(text_string(&recorder->rules),
                        (SensorName){sensor->name, sensor->file, sensor->line}) != '-';
}

void names_take_sensor(Recorder *recorder, Image *image, uint32_t number, const char *text) {
    char *rest;
    Kind kind = (Kind)strtoul(text, &rest, 10);
    unsigned line = (unsigned)strtoul(rest, &rest, 10);
    const char *file = strchr(rest, '\n');
    if (!kind_is_sensor(kind) || *rest++ != ' ' || !file++)
        return;
    SensorRecord *sensor = names_sensor(recorder, number, kind);
    *sensor =
        (SensorRecord){sensor->label, arena_copy(&recorder->arena, rest, (size_t)(file - 1 - rest)),
                       image->symbols ? symbols_show_source(image->symbols, file) : "", line};
    if (sensor->label)
        tell_label(recorder, sensor->label, kind, sensor->name, (Place){sensor->file, line, 0});
    switch_sensor(recorder, sensor);
}

void names_switch_sensors(Recorder *recorder) {
    LIST_EACH (sensor, &recorder->sensors)
        switch_sensor(recorder, sensor);
}

void names_free(Recorder *recorder) {
    LIST_EACH (track, &recorder->tracks)
        LIST_FREE(&track->run.bytes);
    LIST_EACH (image, &recorder->images) {
        if (image->symbols)
            symbols_free(image->symbols);
        map_free(&image->labels);
    }
    LIST_FREE(&recorder->tracks);
    LIST_FREE(&recorder->images);
    LIST_FREE(&recorder->unplaced);
    LIST_FREE(&recorder->sensors);
    map_free(&recorder->track_numbers);
    map_free(&recorder->outlined);
}
