heddle_part(trace results)
file(GLOB recording CONFIGURE_DEPENDS record/*.c)
target_sources(trace PRIVATE ${recording})
# For the vocabulary of events, and the memory that a traced program shares.
target_include_directories(trace PUBLIC ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(trace PUBLIC m)
