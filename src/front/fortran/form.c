#include "front/fortran/form.h"

#include "base/path.h"
#include "base/strings.h"

#include <stdlib.h>
#include <string.h>

bool fortran_is_source(const char *path) {
    return path && path_has_extension(path, FORTRAN_EXTENSIONS);
}

FortranForm fortran_form_of(const char *path) {
    return (FortranForm){path_has_extension(path, FORTRAN_FIXED), true, FORTRAN_FIXED_COLUMNS};
}

void fortran_form_apply(FortranForm *form, const char *option) {
    static const char length[] = "-ffixed-line-length-";
    if (strcmp(option, "-ffixed-form") == 0 || strcmp(option, "-ffree-form") == 0)
        form->is_fixed = strcmp(option, "-ffixed-form") == 0;
    else if (string_starts(option, length))
        form->columns = (unsigned)strtoul(option + strlen(length), NULL, 10);
    else if (strcmp(option, "-fopenmp") == 0 || strcmp(option, "-fopenmp-simd") == 0)
        form->has_openmp = true;
    else if (strcmp(option, "-fno-openmp") == 0)
        form->has_openmp = false;
}
