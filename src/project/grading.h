// Holds an analysis to its config's rubric.
#pragma once

#include "project/analysis.h"

void grading_choose_tools(const Config *config, Arguments *tools);
// It has a fault if a check has failed. A check that a failure left open neither fails nor passes.
Result grading_judge(const Analysis *analysis);
