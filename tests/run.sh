#!/bin/bash
# Runs test programs side by side, shows the output of those that fail, and adds up the results.
#
#   tests/run.sh --build FOLDER PROGRAM... [--build FOLDER PROGRAM...]...
#
# Each program finds the daemon of its build folder in $DOWNRANGED.
set -u

readonly TIME_LIMIT=300 # Seconds for one program; only to end a hang.

# Prints "passed failed", from the summary of Check or unittest. Any other program is one test.
count() {
    awk -v status="$2" '
        /^[0-9]+%: Checks: / { ran += $3; failed += $5 + $7 }
        /^Ran [0-9]+ tests? in / { ran += $2 }
        /^(FAIL|ERROR): / { failed++ }
        END {
            if (status == 0) failed = 0
            else if (failed == 0) failed = 1
            if (ran == 0) ran = 1
            print (ran > failed ? ran - failed : 0), failed
        }' "$1"
}

run_one() {
    local build=$1 program=$2 log=$3 command=("$2") name=$2 began=$SECONDS passed failed
    if [[ $program == *.py ]]; then
        command=("${PYTHON:-/usr/bin/python3}" "$program")
        name="$program ($build)"
    fi
    DOWNRANGED=$(realpath -m "$build/downranged") \
        timeout --foreground --kill-after=5 "$TIME_LIMIT" "${command[@]}" >"$log" 2>&1
    local status=$?
    read -r passed failed < <(count "$log" "$status")
    echo "$passed $failed" >"$log.count"
    if ((status == 0)); then
        printf 'ok   %4d  %3d s  %s\n' "$passed" $((SECONDS - began)) "$name"
    else
        printf 'FAIL %4d  %s (exit status %d)\n%s\n' "$failed" "$name" "$status" "$(cat "$log")"
    fi
}

logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}
at_once=$(($(nproc) + 2)) # Many spend their time waiting.
build=build
started=0
while (($# > 0)); do
    if [[ $1 == --build ]]; then
        build=$2
        shift 2
        continue
    fi
    ((started >= at_once)) && wait -n
    run_one "$build" "$1" "$logs/$started" &
    started=$((started + 1))
    shift
done
wait

if ((started == 0)); then
    echo "no test programs were named" >&2
    exit 1
fi
awk '{ passed += $1; failed += $2 }
     END { printf "%d passed, %d failed\n", passed, failed; exit failed > 0 }' "$logs"/*.count
