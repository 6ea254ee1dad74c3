// Results and failures as text for a person.
#pragma once

#include "project/analysis.h"

// The findings of every tool, and then each one's verdict and figures. Empty if there are none.
void report_format(Text *text, const Analysis *analysis, bool color);
// Parts of that: the advice, or else the other findings; and the figures.
void report_format_findings(Text *text, const Result *result, bool advice, bool color);
void report_format_figures(Text *text, const Result *result, size_t indent, bool color);
// `trial` is the one that failed, or NULL if the analysis never started.
void report_format_failure(Text *text, const Failure *failure, const Trial *trial, bool color);
