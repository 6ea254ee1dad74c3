set(HEDDLE_TEST_HOSTS ${HEDDLE_EVERY_HOST})
heddle_script_tests(EACH_HOST LABELS command)
