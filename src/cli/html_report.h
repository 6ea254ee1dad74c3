// An analysis as the workbench shows it, in one file that needs no server.
#pragma once

#include "cli/request.h"

// `page` is the empty workbench, which this fills.
bool html_report_write(const Request *call, Text *page, Failure *failure);
