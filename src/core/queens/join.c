/* The kernel holds probes against one block of the table at a time. Most of those meetings can be
 * skipped: split the table by a busy diagonal, and the part that uses it need only meet the probes
 * that do not. A long diagonal is used by about half of each side, so every split saves a quarter
 * of the work, and choosing the busiest one afresh for each part saves more.
 *
 * The part that uses the diagonal is cut down to whole blocks. Its other words stay with the part
 * that meets every probe, which is always safe, and so only the table's last block is not full. */
#include "core/queens/join.h"

static size_t length_of(pz_queens_probes probes) {
    return probes.twice + probes.once;
}

/* Of the `candidates`, the bit that seems to rule out the most pairs; or none. */
static uint64_t busiest_bit(const pz_queens_joiner *joiner, pz_queens_probes probes,
                            pz_word_span table, uint64_t candidates) {
    uint8_t in_probes[64], in_table[64];
    joiner->kernel->sample((pz_word_span){probes.at, length_of(probes)}, in_probes);
    joiner->kernel->sample(table, in_table);
    uint32_t best = 0;
    for (uint64_t rest = candidates; rest; rest &= rest - 1) {
        const uint32_t bit = (uint32_t)__builtin_ctzll(rest);
        const uint32_t score = (uint32_t)(in_probes[bit] * in_table[bit]) * 64 + bit;
        best = score > best ? score : best;
    }
    return UINT64_C(1) << best % 64 & candidates;
}

static pz_queens_probes probes_without(const pz_queens_kernel *kernel, pz_queens_probes probes,
                                       uint64_t bit, uint64_t *out) {
    const size_t twice = kernel->sift((pz_word_span){probes.at, probes.twice}, bit, out);
    const pz_word_span once = {probes.at + probes.twice, probes.once};
    return (pz_queens_probes){out, twice, kernel->sift(once, bit, out + twice)};
}

/* `spare` is the part of the scratch list that no caller is using. */
static uint64_t join(const pz_queens_joiner *joiner, pz_queens_probes probes, uint64_t *table,
                     size_t count, uint64_t candidates, uint64_t *spare) {
    const pz_queens_kernel *kernel = joiner->kernel;
    const size_t room = joiner->scratch.capacity - (size_t)(spare - joiner->scratch.at);
    const bool can_split = room >= length_of(probes) + count + PZ_WORDS_SLACK;
    uint64_t pairs = 0;
    while (count > 0 && length_of(probes) > 0 && !pz_stop_raised(joiner->stop)) {
        uint64_t bit = 0;
        size_t taken = 0;
        if (can_split && count > kernel->block_size) {
            bit = busiest_bit(joiner, probes, (pz_word_span){table, count}, candidates);
            taken = kernel->partition(table, count, bit, spare);
            taken -= taken % kernel->block_size;
        }
        if (taken > 0) {
            const pz_queens_probes fewer = probes_without(kernel, probes, bit, spare);
            pairs += join(joiner, fewer, table, taken, candidates ^ bit, spare + length_of(fewer));
        } else {
            taken = count < kernel->block_size ? count : kernel->block_size;
            pairs += kernel->match((pz_word_span){table, taken}, probes, joiner->bits);
        }
        table += taken;
        count -= taken;
    }
    return pairs;
}

pz_status pz_queens_join(pz_queens_joiner *joiner, pz_queens_probes probes, pz_words *table,
                         uint64_t *pairs, pz_error *error) {
    PZ_TRY(pz_words_reserve(&joiner->scratch, 2 * length_of(probes) + table->count, error));
    const uint64_t every_bit = (UINT64_C(1) << joiner->bits) - 1;
    *pairs += join(joiner, probes, table->at, table->count, every_bit, joiner->scratch.at);
    return pz_stop_check(joiner->stop, error);
}
