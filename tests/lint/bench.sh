#!/bin/bash
# Times the linter on all the examples: from the source, and over 100 seeds on one thread and on all.
set -euo pipefail

milliseconds() {
    local start
    start=$(date +%s%N)
    "$STRUCTC" lint examples "$@"
    echo $((($(date +%s%N) - start) / 1000000))
}

from_source=$(milliseconds)
alone=$(milliseconds --seeds 100 --threads 1)
together=$(milliseconds --seeds 100)
echo "Linting all examples"
printf '  %-28s %6d ms\n' "from the source" "$from_source" "100 seeds, 1 thread" "$alone"
printf '  %-28s %6d ms   (aim: 5000; %d%% of one thread)\n' "100 seeds, $(nproc) threads" \
    "$together" $((100 * together / alone))
