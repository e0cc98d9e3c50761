#!/bin/sh
# run_test.sh NAME.result COMMAND...
# Runs a test, keeps its output in NAME.log, and writes "PASSED FAILED LOG" to NAME.result. A command
# that prints no totals in Check's form counts as one test.
set -eu

result=$1
log=${result%.result}.log
shift
mkdir -p "$(dirname "$result")"

status=0
"$@" >"$log" 2>&1 || status=$?

awk -v status="$status" -v log_path="$log" -v name="$(basename "$result" .result)" \
    -v result="$result" '
    { output = output $0 "\n" }
    /^[0-9]+%: Checks: / { total += $3; failed += $5 + $7; has_totals = 1 }
    /: skipped, / { skipped = $0 }
    END {
        passed = has_totals ? total - failed : status == 0 && !skipped
        if (status != 0 && failed == 0)
            failed = 1
        print passed, failed + 0, log_path >result
        if (failed)
            printf "%sFAIL %s: %d of %d\n", output, name, failed, passed + failed
        else
            print skipped ? skipped : "ok " name ": " passed
    }' "$log"
