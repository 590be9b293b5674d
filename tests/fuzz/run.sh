#!/bin/sh
# Fuzzes targets one after another, and prints a line for each. `make fuzz` prepares the folder.
#
#   tests/fuzz/run.sh FOLDER SECONDS TARGET...
set -u

folder=$1 seconds=$2 status=0
shift 2
for target; do
    log=$folder/$target.log
    case $target in
    snapshot | journal) longest=131072 ;;
    simulation) longest=1024 ;;
    *) longest=8192 ;;
    esac
    if FUZZ_TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 "$folder/sanitized/fuzzer" \
        -max_total_time="$seconds" -max_len="$longest" -timeout=30 -entropic=0 -close_fd_mask=2 \
        -dict="$folder/corpus/$target.dict" -artifact_prefix="$folder/$target-" \
        "$folder/corpus/$target" >"$log" 2>&1; then
        awk -v target="$target" '$2 == "DONE" { edges = $4 }
            $1 == "Done" { printf "ok   %-10s %4d s %9d runs %6d edges\n", target, $5, $2, edges }' "$log"
    else
        echo "FAIL $target; all of it is in $log"
        grep -v '^#[0-9]\|NEW_FUNC' "$log" | cut -c 1-300 | tail -n 60
        status=1
    fi
done
exit "$status"
