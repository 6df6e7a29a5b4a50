/* The kernel holds probes against one block of the table at a time. Most of those meetings can be
 * skipped: split the table by a busy diagonal, and the part that uses it need only meet the probes
 * that do not. A long diagonal is used by about half of each side, so every split saves a quarter
 * of the work, and choosing the busiest one afresh for each part saves more.
 *
 * The part that uses the diagonal is cut down to whole blocks. Its other words stay with the part
 * that meets every probe, which is always safe, and so only the table's last block is not full. */
#include "solvers/queens/join.h"

/* A part of the table, and as much room elsewhere to sort it into. */
typedef struct {
    uint64_t *at, *other;
    size_t count;
} part;

typedef struct {
    const pz_queens_kernel *kernel;
    const pz_stop *stop;
    uint32_t bits;
    const uint64_t *spare_end; /* of the room in which sifted probes are stacked */
} joiner;

static size_t length_of(pz_queens_probes probes) {
    return probes.twice + probes.once;
}

/* Of the `candidates`, the bit that seems to spare the most meetings; or none. */
static uint64_t best_bit(const pz_queens_kernel *kernel, pz_queens_probes probes,
                         pz_word_span table, uint64_t candidates) {
    uint8_t in_probes[64], in_table[64];
    kernel->sample((pz_word_span){probes.at, length_of(probes)}, in_probes);
    kernel->sample(table, in_table);
    const int per_block = __builtin_ctzll(PZ_QUEENS_SAMPLE * kernel->block_size);
    uint64_t best = 0;
    for (uint64_t rest = candidates; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest);
        const uint64_t blocks = in_table[bit] * table.count >> per_block;
        const uint64_t score = blocks * in_probes[bit] * 64 + bit; /* carries its bit along */
        best = score > best ? score : best;
    }
    return best < 64 ? 0 : UINT64_C(1) << best % 64;
}

static pz_queens_probes probes_without(const pz_queens_kernel *kernel, pz_queens_probes probes,
                                       uint64_t bit, uint64_t *out) {
    const size_t twice = kernel->sift((pz_word_span){probes.at, probes.twice}, bit, out);
    const pz_word_span once = {probes.at + probes.twice, probes.once};
    return (pz_queens_probes){out, twice, kernel->sift(once, bit, out + twice)};
}

/* A bit is no longer a candidate once the probes lack it. */
static uint64_t join(const joiner *j, pz_queens_probes probes, part table, uint64_t candidates,
                     uint64_t *spare) {
    const size_t block = j->kernel->block_size;
    const bool has_room = (size_t)(j->spare_end - spare) >= length_of(probes) + PZ_WORDS_SLACK;
    uint64_t pairs = 0;
    while (table.count > 0 && length_of(probes) > 0 && !pz_stop_raised(j->stop)) {
        const pz_word_span words = {table.at, table.count};
        const uint64_t bit =
            has_room && table.count > block ? best_bit(j->kernel, probes, words, candidates) : 0;
        size_t taken = 0;
        if (bit) {
            taken = j->kernel->partition(words, bit, table.other) / block * block;
            table = (part){table.other, table.at, table.count};
        }
        if (taken > 0) {
            const pz_queens_probes fewer = probes_without(j->kernel, probes, bit, spare);
            pairs += join(j, fewer, (part){table.at, table.other, taken}, candidates ^ bit,
                          spare + length_of(fewer));
        } else {
            taken = table.count < block ? table.count : block;
            pairs += j->kernel->match((pz_word_span){table.at, taken}, probes, j->bits);
        }
        table = (part){table.at + taken, table.other + taken, table.count - taken};
    }
    return pairs;
}

pz_status pz_queens_join(pz_queens_tools *tools, uint32_t bits, pz_queens_probes probes,
                         pz_words *table, uint64_t *pairs, pz_error *error) {
    pz_words *other = &tools->scratch[0], *spare = &tools->scratch[1];
    other->count = spare->count = 0;
    PZ_TRY(pz_words_reserve(other, table->count, error));
    PZ_TRY(pz_words_reserve(spare, 3 * length_of(probes), error));
    const joiner j = {tools->kernel, tools->stop, bits, spare->at + spare->capacity};
    const part whole = {table->at, other->at, table->count};
    *pairs += join(&j, probes, whole, (UINT64_C(1) << bits) - 1, spare->at);
    return pz_stop_check(tools->stop, error);
}
