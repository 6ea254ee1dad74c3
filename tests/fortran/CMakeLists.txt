heddle_script_tests(LABELS command)

# The programs are annotated as those of tests/race are, in Fortran's comments.
file(GLOB programs CONFIGURE_DEPENDS programs/*)
foreach(program IN LISTS programs)
    get_filename_component(name ${program} NAME_WE)
    add_test(NAME fortran/programs/${name}
        COMMAND ${PROJECT_SOURCE_DIR}/tests/race/check-program ${program})
    heddle_test_environment(fortran/programs/${name} "")
endforeach()
