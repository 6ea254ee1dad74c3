// A UTF-8 text, and where its lines start. A line ends at LF, CRLF or CR, for editors and compilers
// alike, and what follows the last of those is a line too. Lines and offsets count from 0.
#pragma once

#include "base/list.h"
#include "base/unicode.h"

typedef struct {
    Text text;
    LIST(size_t) starts;
} Lines;

// The offsets of some bytes, with `to` left out.
typedef struct {
    size_t from, to;
} Span;

// As the protocol gives it: `character` is in an encoding's units.
typedef struct {
    size_t line, character;
} Position;

void lines_init(Lines *lines, const char *bytes, size_t length);
// As an editor would show the file: decoded, and without a BOM. Returns false, and leaves `lines`
// alone, unless it is a regular file of a source's size.
bool lines_read(Lines *lines, const char *path);
void lines_replace(Lines *lines, Span span, const char *bytes, size_t length);
void lines_free(Lines *lines);

size_t lines_count(const Lines *lines);
const char *lines_at(const Lines *lines, size_t offset);
// A line without its end, or a BOM.
Span lines_span(const Lines *lines, size_t line);
// The same without the blanks around it.
Span lines_trimmed(const Lines *lines, size_t line);
// What ends this line, or the one before if this is the last.
const char *lines_ending(const Lines *lines, size_t line);

// A position past the end of its line, or of the text, means that end.
size_t lines_offset(const Lines *lines, Position position, Encoding encoding);
Position lines_position(const Lines *lines, size_t offset, Encoding encoding);
