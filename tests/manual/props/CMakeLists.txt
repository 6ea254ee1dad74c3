cmake_minimum_required(VERSION 3.20)
project(fib C)
add_executable(fib fib.c)
