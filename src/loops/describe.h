// A nest and its order as JSON, from which every face takes what it shows.
#pragma once

#include "loops/dependences.h"

#include <jansson.h>

// `order` is legal; or NULL for a nest that has no model.
json_t *describe_nest(Nest *nest, const Order *order);
json_t *describe_loops(const Order *order, const Judgement *judgement);
json_t *describe_statements(const Order *order);
// Why the order is not legal, and where.
json_t *describe_break(const Order *order, const Crossing *broken);
