heddle_part(front base)
file(GLOB lowering CONFIGURE_DEPENDS cxx/*.c lower/*.c openmp/*.c vectors/*.c)
target_sources(front PRIVATE ${lowering})
# For the names and rules that sensors share with the tracer.
target_include_directories(front PRIVATE ${PROJECT_SOURCE_DIR}/runtime)
