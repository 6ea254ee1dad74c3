// A C file with its nests, and the changes that are made to them.
#pragma once

#include "loops/code.h"
#include "loops/script.h"
#include "project/failure.h"

#include <jansson.h>

enum {
    LARGEST_SOURCE = 16 << 20 // bytes
};

// It must not move once it is open.
typedef struct {
    CFile file;
    Nests nests; // in the file's order. After one that is refused come those within it
} Unit;

// With a `first`, only the nests around that line are looked at. With a `last` too, the statements
// that start from one to the other are a single nest.
typedef struct {
    unsigned first, last;
} LineRange;

// `text` is taken over, and the file is read if that is NULL. If the file is not valid C, its
// errors are left in it.
bool unit_open(Unit *unit, const char *path, Text *text, const Arguments *flags,
               const Vouchers *vouchers, LineRange lines, Failure *failure);
void unit_close(Unit *unit);
// The one that a script is for, or NULL.
Nest *unit_choose_nest(const Unit *unit, unsigned line, Failure *failure);

// What a script makes of a nest. At most one of the three troubles is set.
typedef struct {
    Nest *nest; // a model of its own, which the script may have changed
    Order order;
    Judgement judgement;
    ScriptFault fault;
    json_t *broken;
    const char *complaint;
    Code code;
} Change;

// Without code. Returns whether the script is sound and legal.
bool change_judge(Change *change, const Nest *nest, const char *script);
bool change_make(Change *change, const Nest *nest, const char *script, Parallelism parallelism);
void change_free(Change *change);
