# A user's project, which asks for version WANTED and links Heddle::USES.
cmake_minimum_required(VERSION 3.20)
project(fib C)
find_package(Heddle ${WANTED} REQUIRED)

add_executable(fib fib.c)
target_link_libraries(fib PRIVATE Heddle::${USES})
add_custom_target(ask ALL COMMAND Heddle::heddle --version > version)
