// Makes C++'s expressions look like C's, and changes no text:
//
//     std::max<float>(a, b)     one name, which is called
//     float(a)                  a name, and no keyword
//     (Real)a    (Real *)p      a type, and no name
#pragma once

#include "front/token.h"

void glue_tokens(Tokens *tokens);
