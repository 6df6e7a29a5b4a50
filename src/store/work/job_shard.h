/* Which units of a pending job a sharded run does. The caller holds a transaction. */
#pragma once

#include "sched/shard.h"
#include "store/tables/jobs.h"

/* A short job that other work follows is done whole by every shard: a first solution before a
 * count, or a count before a list. Otherwise the shards that lack its result could not plan that
 * work. */
pz_status pz_store_job_shard(pz_store *store, const pz_stored_job *stored, pz_shard shard,
                             pz_job_shard *job_shard, pz_error *error);
