heddle_script_tests(LABELS command)
