include(../support/programs.cmake)

heddle_script_tests(LABELS command)

# The programs are annotated as those of tests/race are, in Fortran's comments.
heddle_program_tests(fortran/programs FILES programs/*
    COMMAND ${PROJECT_SOURCE_DIR}/tests/race/check-program <FILE>)
