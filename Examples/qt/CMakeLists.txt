cmake_minimum_required(VERSION 3.16)
project(peek-list CXX)

find_package(PeekPopQt6 REQUIRED)
add_executable(peek-list peek-list.cpp)
target_link_libraries(peek-list PRIVATE PeekPop::Qt6)
