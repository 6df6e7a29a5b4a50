/* The main thread does the talking, and each worker has a desk where its orders are left. A desk's
 * assignment belongs to the worker while the desk is RUNNING, and otherwise to the main thread. */
#include "sched/mpi/rank.h"

#include <stdlib.h>

#include "base/memory.h"

/* Rank 0 has little to say to a rank whose workers are all busy. */
static const double BUSY_SLEEP = 0.02;

typedef struct rank rank;

typedef struct {
    rank *rank;
    pthread_t thread;
    pthread_cond_t ordered;
    enum { EMPTY, RUNNING, DONE } state;
    bool rest; /* the worker is to let its tables go */
    pz_assignment assignment;
    pz_buffer subject;
} desk;

struct rank {
    pz_kind_finder *find;
    pz_channel channel;
    pz_table_cache *table_cache;
    desk *desks;
    size_t count;

    pthread_mutex_t lock; /* over the desks' orders, and these */
    pthread_cond_t finished;
    bool quitting;
};

static void *work(void *argument) {
    desk *own = argument;
    rank *self = own->rank;
    pz_worker worker = {.table_cache = self->table_cache};
    pthread_mutex_lock(&self->lock);
    while (!self->quitting) {
        const bool run = own->state == RUNNING, rest = own->rest;
        own->rest = false;
        if (!run && !rest) {
            pthread_cond_wait(&own->ordered, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        if (run)
            pz_worker_run(&worker, &own->assignment);
        else
            pz_worker_leave(&worker);
        pthread_mutex_lock(&self->lock);
        if (run) {
            own->state = DONE;
            pthread_cond_signal(&self->finished);
        }
    }
    pthread_mutex_unlock(&self->lock);
    pz_worker_leave(&worker);
    return NULL;
}

static void start_workers(rank *self, size_t count) {
    pz_isa isa;
    pz_error error;
    if (pz_isa_choose(&isa, &error) != PZ_OK)
        pz_mpi_abort(PZ_BAD_INPUT, error.message);
    self->table_cache = pz_table_cache_new(isa);
    self->desks = pz_xcalloc(count, sizeof(desk));
    self->count = count;
    for (desk *each = self->desks; each < self->desks + count; each++) {
        each->rank = self;
        pthread_cond_init(&each->ordered, NULL);
        if (pz_thread_start(&each->thread, work, each, &error) != PZ_OK)
            pz_mpi_abort(PZ_FAILED, error.message);
    }
}

static void end_workers(rank *self) {
    for (size_t i = 0; i < self->count; i++) {
        pz_stop_raise(&self->desks[i].assignment.stop);
        pthread_cond_signal(&self->desks[i].ordered);
    }
    for (size_t i = 0; i < self->count; i++) {
        pthread_join(self->desks[i].thread, NULL);
        pthread_cond_destroy(&self->desks[i].ordered);
        pz_assignment_free(&self->desks[i].assignment);
        pz_buffer_free(&self->desks[i].subject);
    }
    if (self->table_cache)
        pz_table_cache_free(self->table_cache);
    free(self->desks);
}

static void give_order(rank *self, desk *to, pz_message *message) {
    if (message->tag == PZ_MPI_STOP) {
        pz_stop_raise(&to->assignment.stop);
    } else if (message->tag == PZ_MPI_FREE_TABLES) {
        to->rest = true;
    } else {
        pz_unpack_assignment(message, self->find, &to->assignment, &to->subject);
        atomic_store(&to->assignment.stop.raised, false);
        to->state = RUNNING;
    }
    pthread_cond_signal(&to->ordered);
}

static void obey(rank *self, pz_message *message) {
    const uint64_t number = pz_message_number(message);
    if (message->tag == PZ_MPI_START)
        start_workers(self, number);
    else if (message->tag == PZ_MPI_QUIT)
        self->quitting = true;
    else if (number < self->count)
        give_order(self, &self->desks[number], message);
}

/* Returns whether every worker is busy. */
static bool send_results(rank *self) {
    bool busy = self->count > 0;
    for (size_t i = 0; i < self->count; i++) {
        desk *each = &self->desks[i];
        if (each->state == DONE) {
            pz_buffer body = {0};
            pz_buffer_put_varint(&body, i);
            pz_pack_result(&body, &each->assignment);
            pz_channel_send(&self->channel, 0, PZ_MPI_RESULT, &body);
            each->state = EMPTY;
        }
        busy &= each->state == RUNNING;
    }
    return busy;
}

void pz_rank_run(pz_kind_finder *find, int (*caught)(void)) {
    rank self = {.find = find};
    pthread_mutex_init(&self.lock, NULL);
    pthread_cond_init(&self.finished, NULL);
    pthread_mutex_lock(&self.lock);
    for (bool halting = false; !self.quitting;) {
        const bool busy = send_results(&self);
        if (!halting && caught()) {
            halting = true;
            pz_channel_send_number(&self.channel, 0, PZ_MPI_HALT, (uint64_t)caught());
        }
        pz_message message;
        if (pz_channel_receive(&self.channel, &message))
            obey(&self, &message);
        else
            pz_thread_wait(&self.finished, &self.lock,
                           busy ? BUSY_SLEEP : pz_channel_backoff(&self.channel));
    }
    pthread_mutex_unlock(&self.lock);
    end_workers(&self);
    pz_channel_send_number(&self.channel, 0, PZ_MPI_GONE, 0);
    pz_channel_close(&self.channel);
    pthread_cond_destroy(&self.finished);
    pthread_mutex_destroy(&self.lock);
}
