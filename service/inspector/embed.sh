#!/bin/sh
# Prints the C that defines `page_files`. The assembler reads the files, which takes it no time.
#
#   service/inspector/embed.sh FILE...
set -eu

echo '#include "service/api/handlers/page_files.h"'
number=0
for file; do
    number=$((number + 1))
    label=page_file_$number
    # Global, or link-time optimisation could part a label from its use.
    printf '__asm__(".globl %s, %s_end");\n' "$label" "$label"
    printf '__asm__(".pushsection .rodata; %s: .incbin \\"%s\\"; %s_end: .popsection");\n' \
        "$label" "$file" "$label"
    echo "extern const char ${label}[], ${label}_end[];"
done

echo 'const page_file page_files[] = {'
number=0
for file; do
    number=$((number + 1))
    echo "{\"${file##*/}\", page_file_$number, page_file_${number}_end},"
done
echo '{0}};'
