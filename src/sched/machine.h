/* How much of this machine the process may use. */
#pragma once

#include <stdint.h>

/* The CPUs of its affinity mask, or fewer if a cgroup's quota says so, or if a ulimit leaves little
 * room for the threads' stacks. At least 1. */
uint32_t pz_machine_cpus(void);

/* The part of a limit, in bytes, that the solvers may take: the rest is for everything else. */
uint64_t pz_usable_memory(double limit);

/* That part of what the machine, the cgroup and the ulimits allow. */
uint64_t pz_machine_memory(void);

/* Names a limit on this process that leaves less than so much memory, or returns NULL. */
const char *pz_machine_limit_below(uint64_t memory);

/* INFINITY where there is no limit. */
typedef struct {
    double cpus, memory;
} pz_cgroup_limits;

/* The tightest limits on the groups that `membership` lists, in the manner of /proc/self/cgroup,
 * and on their ancestors. Both versions of the hierarchy are looked for under `mount`. */
pz_cgroup_limits pz_cgroup_read(const char *membership, const char *mount);
