// A main program's variables last until the process ends, but gfortran keeps many in a frame that
// is gone by the time that leaks are looked for. So the program exits from within that frame.
#include "front/fortran/marker.h"

void fortran_mark_for_memory(FortranMarker *marker) {
    if (marker->file->program_end)
        fortran_add_call(&fortran_changes(marker, marker->file->program_end)->before,
                         (MarkCall){"__heddle_end_program", .values = {"0"}});
}
