// gfortran gives a read of a variable in a common block the line of its procedure's heading.
#pragma once

#include "base/text.h"

// Moves each such read, in assembly for the race checker, to the line of the code that follows it.
void fortran_correct_lines(Text *assembly);
