cmake_minimum_required(VERSION 3.20)
project(deckle LANGUAGES CXX)

if(NOT EMSCRIPTEN)
  message(FATAL_ERROR "deckle builds with Emscripten: run `npm run build`")
endif()

set(DECKLE_HIGHWAY_INCLUDE "" CACHE PATH "A folder that holds hwy/ and nothing else")
option(DECKLE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(NOT DECKLE_HIGHWAY_INCLUDE)
  include(FetchContent)
  # Headers only: SOURCE_SUBDIR names no folder, so Highway's own build is not added.
  FetchContent_Declare(highway
    GIT_REPOSITORY https://github.com/google/highway.git
    GIT_TAG 1.4.0
    GIT_SHALLOW TRUE
    SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(highway)
  set(DECKLE_HIGHWAY_INCLUDE "${highway_SOURCE_DIR}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

file(GLOB_RECURSE kernel_sources CONFIGURE_DEPENDS cpp/kernels/*.cpp)
file(GLOB_RECURSE planner_sources CONFIGURE_DEPENDS cpp/core/*.cpp cpp/ops/*.cpp bindings/*.cpp)

add_executable(engine ${kernel_sources} ${planner_sources})
set_target_properties(engine PROPERTIES SUFFIX ".mjs")
target_include_directories(engine PRIVATE cpp .)
target_include_directories(engine SYSTEM PRIVATE "${DECKLE_HIGHWAY_INCLUDE}")
target_compile_options(engine PRIVATE
  -msimd128 -fwasm-exceptions -ffp-contract=off -fno-math-errno -Wall -Wextra -Werror)

set(direct_calls "${CMAKE_SOURCE_DIR}/bindings/direct-calls.js")
target_link_options(engine PRIVATE
  -msimd128 -fwasm-exceptions -lembind -Wno-version-check --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sSINGLE_FILE -sWASM_ASYNC_COMPILATION=0 -sENVIRONMENT=web,worker
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sABORTING_MALLOC=0 -sSTACK_SIZE=1MB
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sEXPORTED_RUNTIME_METHODS=HEAPU8,HEAP32 "--js-library=${direct_calls}")
set_target_properties(engine PROPERTIES LINK_DEPENDS "${direct_calls}")

if(DECKLE_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_definitions(engine PRIVATE DECKLE_SANITIZE)
  target_compile_options(engine PRIVATE -O1 ${sanitizers})
  target_link_options(engine PRIVATE -O1 --profiling-funcs -sINITIAL_MEMORY=700MB ${sanitizers})
else()
  # The time goes to the kernels, and the download to everything else.
  target_compile_definitions(engine PRIVATE NDEBUG)
  set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "-O3;-fno-unroll-loops")
  set_source_files_properties(${planner_sources} PROPERTIES COMPILE_OPTIONS -Os)
  # Every call goes through these, so they are inlined into each other too.
  file(GLOB hot_sources CONFIGURE_DEPENDS
    cpp/core/*.cpp cpp/ops/reduce/*.cpp bindings/reader.cpp bindings/writer.cpp bindings/expose.cpp
    bindings/reduce_ops.cpp cpp/ops/types/cast.cpp)
  list(FILTER hot_sources EXCLUDE REGEX "general_plan|cumsum|norm|error")
  set_source_files_properties(${hot_sources} PROPERTIES COMPILE_OPTIONS "-O2;-fno-unroll-loops;-flto")
  target_link_options(engine PRIVATE -O2)
endif()
