// For the benchmarks, which end at the first failure.
#ifndef HZ_TOOLS_REQUIRE_H
#define HZ_TOOLS_REQUIRE_H

#include "tools/common/cli.h"
#include "tools/common/process.h"

static inline void require(bool ok, const hz_error *error) {
    if (!ok)
        exit(cli_end(false, error));
}

static inline process_result run_or_exit(const char *const *arguments) {
    const process_result result = process_run(arguments);
    if (result.status != 0) {
        cli_note("%s failed: %s%s", arguments[0], result.err, result.out);
        exit(EXIT_FAILURE);
    }
    return result;
}

#endif
