if(NOT TARGET loops)
    add_test(NAME tutorial/all COMMAND sh -c "exit 77")
    heddle_test_environment(tutorial/all "")
    return()
endif()

heddle_script_tests()
