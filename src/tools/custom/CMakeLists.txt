heddle_part(tool_custom results)
