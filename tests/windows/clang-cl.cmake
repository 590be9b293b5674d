# The nearest to MSVC that Debian has: clang-cl, which takes its options, defines its macros and
# follows its ABI, with Wine's headers and import libraries in place of the Windows SDK.
set(CMAKE_SYSTEM_NAME Windows)
file(GLOB clang_cl /usr/lib/llvm-*/bin/clang-cl)
list(GET clang_cl -1 CMAKE_C_COMPILER)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

set(headers /usr/include/wine/wine)
# MSVC has no macros for the byte order.
set(CMAKE_C_FLAGS_INIT "/imsvc ${headers}/msvcrt /imsvc ${headers}/windows /W4 /WX -Wpedantic -Wvla \
  /GS- -U__BYTE_ORDER__ -U__ORDER_BIG_ENDIAN__ -U__ORDER_LITTLE_ENDIAN__")

# Wine has no start-up code for a DLL, and this one needs none. _fltused is only a marker.
set(CMAKE_SHARED_LINKER_FLAGS_INIT "/noentry /nodefaultlib /manifest:no /libpath:. \
  /alternatename:_fltused=dr_error")
set(CMAKE_C_STANDARD_LIBRARIES "kernel32.lib ucrtbase.lib" CACHE STRING "")
foreach(name kernel32 ucrtbase ws2_32 bcrypt)
  file(CREATE_LINK /usr/lib/x86_64-linux-gnu/wine/x86_64-windows/lib${name}.a
    ${CMAKE_BINARY_DIR}/${name}.lib SYMBOLIC)
endforeach()
