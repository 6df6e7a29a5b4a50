/* The main thread sends and receives all messages, and passes commands to each worker in its slot.
 * An assignment belongs to the worker while the slot is RUNNING, and otherwise to the main one. */
#include "sched/mpi/rank.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"

/* Rank 0 sends few messages to a rank whose workers are all busy. */
static const double BUSY_SLEEP = 0.02;

typedef struct rank rank;

typedef struct {
    rank *rank;
    pthread_t thread;
    pthread_cond_t commanded;
    enum { EMPTY, RUNNING, DONE } state;
    bool free_tables; /* the worker must free its tables */
    pz_assignment assignment;
    pz_buffer subject;
} rank_slot;

struct rank {
    pz_kind_finder *find;
    pz_channel channel;
    pz_table_cache *table_cache;
    rank_slot *slots;
    size_t count;

    pthread_mutex_t lock; /* over the slots' commands, and these */
    pthread_cond_t finished;
    bool quitting;
};

static void *work(void *argument) {
    rank_slot *slot = argument;
    rank *self = slot->rank;
    pz_worker worker = {.table_cache = self->table_cache};
    pthread_mutex_lock(&self->lock);
    while (!self->quitting) {
        const bool run = slot->state == RUNNING, free_tables = slot->free_tables;
        slot->free_tables = false;
        if (!run && !free_tables) {
            pthread_cond_wait(&slot->commanded, &self->lock);
            continue;
        }
        pthread_mutex_unlock(&self->lock);
        if (run)
            pz_worker_run(&worker, &slot->assignment);
        else
            pz_worker_release_tables(&worker);
        pthread_mutex_lock(&self->lock);
        if (run) {
            slot->state = DONE;
            pthread_cond_signal(&self->finished);
        }
    }
    pthread_mutex_unlock(&self->lock);
    pz_worker_release_tables(&worker);
    return NULL;
}

static void start_workers(rank *self, size_t count) {
    pz_isa isa;
    pz_error error;
    if (pz_isa_choose(&isa, &error) != PZ_OK)
        pz_mpi_abort(PZ_BAD_INPUT, error.message);
    self->table_cache = pz_table_cache_new(isa);
    self->slots = pz_xcalloc(count, sizeof(rank_slot));
    self->count = count;
    for (rank_slot *each = self->slots; each < self->slots + count; each++) {
        each->rank = self;
        pthread_cond_init(&each->commanded, NULL);
        if (pz_thread_start(&each->thread, work, each, &error) != PZ_OK)
            pz_mpi_abort(PZ_FAILED, error.message);
    }
}

static void end_workers(rank *self) {
    for (size_t i = 0; i < self->count; i++) {
        pz_stop_raise(&self->slots[i].assignment.stop);
        pthread_cond_signal(&self->slots[i].commanded);
    }
    for (size_t i = 0; i < self->count; i++) {
        pthread_join(self->slots[i].thread, NULL);
        pthread_cond_destroy(&self->slots[i].commanded);
        pz_assignment_free(&self->slots[i].assignment);
        pz_buffer_free(&self->slots[i].subject);
    }
    if (self->table_cache)
        pz_table_cache_free(self->table_cache);
    free(self->slots);
}

static void command_slot(rank *self, rank_slot *to, pz_message *message) {
    if (message->tag == PZ_MPI_STOP) {
        pz_stop_raise(&to->assignment.stop);
    } else if (message->tag == PZ_MPI_FREE_TABLES) {
        to->free_tables = true;
    } else {
        assert(to->state == EMPTY);
        pz_unpack_assignment(message, self->find, &to->assignment, &to->subject);
        atomic_store(&to->assignment.stop.raised, false);
        to->state = RUNNING;
    }
    pthread_cond_signal(&to->commanded);
}

static void handle_message(rank *self, pz_message *message) {
    const uint64_t number = pz_message_number(message);
    if (message->tag == PZ_MPI_START)
        start_workers(self, number);
    else if (message->tag == PZ_MPI_QUIT)
        self->quitting = true;
    else if (number < self->count)
        command_slot(self, &self->slots[number], message);
}

/* Returns whether every worker is busy. */
static bool send_results(rank *self) {
    bool busy = self->count > 0;
    for (size_t i = 0; i < self->count; i++) {
        rank_slot *each = &self->slots[i];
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
    pz_thread_init_timed(&self.finished);
    pthread_mutex_lock(&self.lock);
    for (bool halting = false; !self.quitting;) {
        const bool busy = send_results(&self);
        if (!halting && caught()) {
            halting = true;
            pz_channel_send_number(&self.channel, 0, PZ_MPI_HALT, (uint64_t)caught());
        }
        pz_message message;
        if (pz_channel_receive(&self.channel, &message))
            handle_message(&self, &message);
        else
            pz_thread_wait(&self.finished, &self.lock,
                           busy ? BUSY_SLEEP : pz_channel_backoff(&self.channel));
    }
    pthread_mutex_unlock(&self.lock);
    end_workers(&self);
    pz_channel_send_number(&self.channel, 0, PZ_MPI_EXITED, 0);
    pz_channel_close(&self.channel);
    pthread_cond_destroy(&self.finished);
    pthread_mutex_destroy(&self.lock);
}
