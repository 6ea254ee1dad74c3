// The header of a `for` loop, read from its tokens, in C or C++.
#pragma once

#include "front/token.h"

// Whether OpenMP takes it: it has one counter, which it sets, compares and steps.
bool header_is_canonical(const Token *keyword);
