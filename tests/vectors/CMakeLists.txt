add_executable(vectors_generate generate.c)
target_link_libraries(vectors_generate PRIVATE base)

heddle_script_tests(EACH_HOST LABELS command)
