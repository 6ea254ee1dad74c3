// What the parts of the recorder share. It works in rounds: each takes all events up to the moment
// at which it began, from the kernel and from the program's chunks.
#pragma once

#include "symbols/symbols.h"
#include "trace/format.h"
#include "trace/record/writer.h"

typedef struct {
    int id, process;
    Run run;
    uint64_t ended_in; // the round, or 0. The kernel may later give its id to another
} Track;

typedef struct {
    int process;
    Symbols *symbols; // NULL until it has a module
    Map labels;       // by kind and site
    bool is_gone;
} Image;

typedef struct {
    uint32_t label, image;
    uint64_t site;
    Kind kind;
} Unplaced;

typedef struct {
    uint32_t label;
    const char *name, *file; // NULL until they have been told
    unsigned line;
} SensorRecord;

typedef struct {
    int file;
    void *memory;
} Ring;

// A moment by both clocks.
typedef struct {
    uint64_t ticks, time;
} Moment;

typedef struct {
    Plan plan;
    Arena arena;
    Writer writer;
    json_t *facts; // that are yet to be written
    uint64_t origin, round;
    bool uses_counter, is_last_round;
    bool is_behind;     // `now` is short of the present, and more batches follow
    Moment before, now; // when the last round began, and this one

    // The program's side.
    Shared *shared;
    size_t shared_size;
    uint32_t *taken; // of each chunk's slots
    Text rules;

    // The kernel's side.
    LIST(Ring) rings;
    size_t ring_size;
    LIST(Event) switches; // that are yet to be written
    uint64_t lost_switches;

    // Names.
    LIST(Track) tracks;
    Map track_numbers;
    LIST(Image) images;
    uint32_t label_count;
    LIST(Unplaced) unplaced;
    LIST(SensorRecord) sensors;
    json_t *outline;
    Map outlined; // hashes of the files that have been looked in
} Recorder;

// kernel.c. Opening follows this process and all that it starts, and returns NULL or why it cannot.
const char *kernel_open(Recorder *recorder);
void kernel_drain(Recorder *recorder);
void kernel_close(Recorder *recorder);

// chunks.c. Opening returns the descriptor of the shared memory; or -1, with errno set.
int chunks_open(Recorder *recorder);
// The ticks by which so many bytes had been filled since `before`; or UINT64_MAX.
uint64_t chunks_end_of_batch(const Recorder *recorder, uint64_t bytes);
void chunks_drain(Recorder *recorder);
void chunks_close(Recorder *recorder);

// names.c. A track or label of 0 means that there are too many.
uint32_t names_track(Recorder *recorder, int process, int thread);
void names_name_track(Recorder *recorder, uint32_t track, const char *name);
Image *names_image(Recorder *recorder, const Chunk *chunk);
uint32_t names_new_label(Recorder *recorder, Image *image, Kind kind, uint64_t site);
SensorRecord *names_sensor(Recorder *recorder, uint32_t number, Kind kind);
void names_take_module(Recorder *recorder, Image *image, uint32_t track, const char *text);
void names_take_sensor(Recorder *recorder, Image *image, uint32_t number, const char *text);
// Finds the source lines of the labels that lack one.
void names_place_labels(Recorder *recorder);
// Sets each sensor's switch by the rules.
void names_switch_sensors(Recorder *recorder);
void names_free(Recorder *recorder);

static inline uint32_t names_label(Recorder *recorder, Image *image, Kind kind, uint64_t site) {
    uint32_t label = (uint32_t)map_get(&image->labels, site * KIND_COUNT + kind);
    return label ? label : names_new_label(recorder, image, kind, site);
}
