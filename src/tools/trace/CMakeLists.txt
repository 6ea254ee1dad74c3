heddle_part(tool_trace trace)
