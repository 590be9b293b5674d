# Cross-compiles for Windows with Debian's mingw-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_C_FLAGS_INIT "-std=c11 -Wall -Wextra -Wconversion -Wpedantic -Wvla -Werror")
