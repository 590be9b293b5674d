# libdownrange for CMake: build this folder, or add_subdirectory() it, and link downrange::downrange.
cmake_minimum_required(VERSION 3.21)
project(downrange LANGUAGES C)
include(GNUInstallDirs)

# Windows comes with no OpenSSL. Without TLS a tls+tcp:// or https:// address is refused.
if(WIN32)
  set(tls_by_default OFF)
else()
  set(tls_by_default ON)
endif()
option(DOWNRANGE_TLS "Build with TLS, which needs OpenSSL" ${tls_by_default})

file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(downrange ${sources})
add_library(downrange::downrange ALIAS downrange)
target_include_directories(downrange
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
         "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
  PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
target_compile_features(downrange PUBLIC c_std_11)
set_target_properties(downrange PROPERTIES
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  DEFINE_SYMBOL DOWNRANGE_BUILDING_DLL
  SOVERSION 0)

if(WIN32)
  target_link_libraries(downrange PRIVATE ws2_32 bcrypt)
endif()
if(DOWNRANGE_TLS)
  find_package(OpenSSL REQUIRED)
  target_compile_definitions(downrange PRIVATE DOWNRANGE_TLS)
  target_link_libraries(downrange PRIVATE OpenSSL::SSL OpenSSL::Crypto)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_executable(game_loop example/game_loop.c)
  target_link_libraries(game_loop PRIVATE downrange::downrange)

  install(TARGETS downrange EXPORT downrange)
  install(DIRECTORY include/downrange TYPE INCLUDE)
  set(package "${CMAKE_INSTALL_LIBDIR}/cmake/downrange")
  install(EXPORT downrange NAMESPACE downrange:: FILE downrange-targets.cmake
    DESTINATION "${package}")
  file(CONFIGURE OUTPUT downrange-config.cmake @ONLY CONTENT [[
if(@DOWNRANGE_TLS@)
  include(CMakeFindDependencyMacro)
  find_dependency(OpenSSL)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/downrange-targets.cmake")
]])
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/downrange-config.cmake" DESTINATION "${package}")
endif()
