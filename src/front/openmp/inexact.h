// Marks the places where OpenMP combines floating-point values in an order that timing chooses.
#pragma once

#include "front/openmp/marker.h"

void inexact_mark_reductions(Marker *marker, const Directive *directive);
void inexact_mark_atomic(Marker *marker, const Directive *directive, const Node *target);
