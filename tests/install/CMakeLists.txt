heddle_script_tests()
