heddle_unit_tests(trace)
heddle_script_tests(LABELS command)

# These judge what threads did with two cores, and so must have them.
get_directory_property(tests TESTS)
list(FILTER tests INCLUDE REGEX "^trace/(diagnoses|kernel)/")
set_tests_properties(${tests} PROPERTIES RUN_SERIAL TRUE)
