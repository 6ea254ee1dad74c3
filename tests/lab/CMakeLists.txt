heddle_unit_tests(lab)
heddle_script_tests(LABELS command)
add_subdirectory(compilers)
