// What Linux's own files say of the memory that this process may take.
#ifndef HZ_LINUX_MEMORY_H
#define HZ_LINUX_MEMORY_H

#include <stdint.h>

// The least of `most`, the machine's available memory, and what is left under the limit of the
// process's cgroup and of each one above it, in version 1 or 2. `root` goes before every path.
uint64_t hz_linux_free_bytes(const char *root, uint64_t most);

// The most that has been resident since this program began. getrusage would count its parent too.
uint64_t hz_linux_peak_bytes(void);

#endif
