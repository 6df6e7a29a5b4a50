/* Cases go to one scratch file and expected answers to another, since a judge's answers are read
 * after all their cases. Only this process reads them back, so structs are written as they are. */
#include "ingest/stage.h"

#include <stdlib.h>
#include <string.h>

#include "base/checksum.h"
#include "base/memory.h"
#include "input/input.h"

enum { GIVEN_ANSWER_TEXTS = 4 };

typedef struct {
    pz_case key;
    uint64_t wants;
} staged_case;

/* Its texts follow it, each with its NUL. */
typedef struct {
    uint32_t position;
    uint32_t sizes[GIVEN_ANSWER_TEXTS]; /* 0 for a text that is NULL */
} given_answer_header;

static pz_staged *last_of(const pz_stage *stage) {
    return &stage->items[stage->count - 1];
}

static pz_status add_given_answer(pz_stage *stage, uint64_t position,
                                  const pz_given_answer *given_answer, pz_error *error) {
    pz_staged *staged = last_of(stage);
    const char *texts[GIVEN_ANSWER_TEXTS] = {given_answer->first, given_answer->solutions,
                                             given_answer->wrong_board, given_answer->right_board};
    given_answer_header header = {.position = (uint32_t)position};
    uint64_t digest = pz_checksum_word(staged->input.answer_digest, position);
    for (size_t i = 0; i < GIVEN_ANSWER_TEXTS; i++) {
        header.sizes[i] = texts[i] ? (uint32_t)strlen(texts[i]) + 1 : 0;
        digest = pz_checksum_text(digest, texts[i]);
    }
    staged->input.answer_digest = digest | 1;
    staged->given_answers++;
    PZ_TRY(pz_scratch_append(&stage->given_answer_bytes, &header, sizeof header, error));
    for (size_t i = 0; i < GIVEN_ANSWER_TEXTS; i++)
        if (texts[i])
            PZ_TRY(pz_scratch_append(&stage->given_answer_bytes, texts[i], header.sizes[i], error));
    return PZ_OK;
}

typedef struct {
    pz_case_sink sink;
    pz_stage *stage;
    pz_reading reading;
} stage_sink;

static void note_beyond_judge(pz_staged *staged, const pz_case *key) {
    const pz_puzzle *puzzle = key->puzzle;
    const char *reason = puzzle->beyond_judge ? puzzle->beyond_judge(key) : NULL;
    if (reason && staged->beyond++ == 0) {
        staged->beyond_position = staged->input.cases;
        staged->beyond_reason = reason;
    }
}

static pz_status take_case(pz_case_sink *sink, const pz_case *key, uint32_t wants,
                           pz_error *error) {
    const stage_sink *taker = (stage_sink *)sink;
    pz_stage *stage = taker->stage;
    pz_staged *staged = last_of(stage);
    if (stage->cases == PZ_MAX_CASES) {
        stage->overflowed = true;
        return PZ_FAIL(error, PZ_BAD_INPUT,
                       "more than the limit of 10,000,000 cases at a time; split the work");
    }
    stage->cases++;
    if (staged->input.cases++ == 0)
        staged->first = *key;
    staged->input.digest = pz_checksum_word(staged->input.digest, pz_case_hash(key) + wants) | 1;
    if (!taker->reading.is_sweep)
        note_beyond_judge(staged, key);

    const staged_case item = {*key, wants};
    PZ_TRY(pz_scratch_append(&stage->case_bytes, &item, sizeof item, error));
    if (!taker->reading.expected)
        return PZ_OK;
    const pz_given_answer given_answer = {.solutions = (char *)taker->reading.expected};
    return add_given_answer(stage, staged->input.cases, &given_answer, error);
}

static pz_staged *begin(pz_stage *stage, const char *path) {
    stage->items = pz_grow(stage->items, stage->count, &stage->capacity, sizeof(pz_staged));
    stage->items[stage->count++] = (pz_staged){
        .input.digest = 1,
        .path = pz_xstrdup(path),
        .cases_at = pz_scratch_size(&stage->case_bytes),
        .given_answers_at = pz_scratch_size(&stage->given_answer_bytes),
    };
    return last_of(stage);
}

pz_status pz_stage_file(pz_stage *stage, pz_lines *lines, const pz_puzzle *puzzle,
                        pz_buffer *notices, pz_staged **staged, pz_error *error) {
    stage_sink taker = {{take_case}, stage, {.sink = &taker.sink, .puzzle = puzzle}};
    *staged = begin(stage, pz_lines_name(lines));
    const pz_status status = pz_read_input(&taker.reading, lines, error);
    if (stage->overflowed && !taker.reading.is_sweep) /* a sweep names its row by itself */
        pz_lines_error(lines, 0, error, "%s", error->message);
    (*staged)->input.is_sweep = taker.reading.is_sweep;
    if (!taker.reading.is_sweep)
        (*staged)->first.puzzle = taker.reading.puzzle;
    if (status == PZ_OK)
        pz_buffer_puts(notices, pz_buffer_text(&taker.reading.notices));
    else
        pz_stage_drop_last(stage);
    pz_buffer_free(&taker.reading.notices);
    return status;
}

pz_status pz_stage_selector(pz_stage *stage, const pz_selector *selector, pz_staged **staged,
                            pz_error *error) {
    stage_sink taker = {{take_case}, stage, {.is_sweep = true}};
    *staged = begin(stage, "the sweep");
    (*staged)->input.is_sweep = true;
    const pz_status status = pz_select_cases(selector, &taker.sink, error);
    if (status != PZ_OK)
        pz_stage_drop_last(stage);
    return status;
}

typedef struct {
    pz_stage *stage;
    pz_lines *lines;
    uint64_t position;
} answer_reader;

static pz_status read_answer(void *context, const pz_case *key, uint32_t wants,
                             const pz_given_answer *earlier, pz_error *error) {
    (void)wants, (void)earlier;
    answer_reader *reader = context;
    pz_given_answer given_answer = {0};
    pz_status status =
        key->puzzle->read_answer(reader->lines, key, ++reader->position, &given_answer,
                                 &last_of(reader->stage)->input.language, error);
    if (status == PZ_OK)
        status = add_given_answer(reader->stage, reader->position, &given_answer, error);
    pz_given_answer_free(&given_answer);
    return status;
}

pz_status pz_stage_answers(pz_stage *stage, pz_lines *lines, pz_error *error) {
    const pz_staged unanswered = *last_of(stage);
    answer_reader reader = {.stage = stage, .lines = lines};
    pz_lines_limit(lines);
    PZ_TRY(pz_stage_replay(stage, &unanswered, read_answer, &reader, error));
    return pz_read_answers_end(lines, unanswered.input.cases, error);
}

void pz_stage_drop_last(pz_stage *stage) {
    pz_staged *staged = &stage->items[--stage->count];
    stage->cases -= staged->input.cases;
    pz_input_free(&staged->input);
    free(staged->path);
}

/* The claim that is next in the scratch file. */
typedef struct {
    pz_scratch *scratch;
    uint64_t offset, left;
    uint64_t position;            /* 0 when there are no more */
    pz_given_answer given_answer; /* borrows from `texts` */
    pz_buffer texts;
} given_answer_cursor;

static pz_status advance(given_answer_cursor *cursor, pz_error *error) {
    cursor->position = 0;
    if (cursor->left == 0)
        return PZ_OK;
    given_answer_header header;
    PZ_TRY(pz_scratch_read(cursor->scratch, cursor->offset, &header, sizeof header, error));
    size_t size = 0;
    for (size_t i = 0; i < GIVEN_ANSWER_TEXTS; i++)
        size += header.sizes[i];
    char *text = (char *)pz_buffer_reserve(&cursor->texts, size + 1), *texts[GIVEN_ANSWER_TEXTS];
    PZ_TRY(pz_scratch_read(cursor->scratch, cursor->offset + sizeof header, text, size, error));
    for (size_t i = 0; i < GIVEN_ANSWER_TEXTS; text += header.sizes[i++])
        texts[i] = header.sizes[i] > 0 ? text : NULL;
    cursor->given_answer = (pz_given_answer){
        .first = texts[0], .solutions = texts[1], .wrong_board = texts[2], .right_board = texts[3]};
    cursor->position = header.position;
    cursor->offset += sizeof header + size;
    cursor->left--;
    return PZ_OK;
}

pz_status pz_stage_replay(pz_stage *stage, const pz_staged *staged, pz_staged_visitor *visit,
                          void *context, pz_error *error) {
    given_answer_cursor given_answers = {&stage->given_answer_bytes,
                                         .offset = staged->given_answers_at,
                                         .left = staged->given_answers};
    pz_status status;
    PZ_TRY_OUT(advance(&given_answers, error));
    for (uint64_t done = 0; done < staged->input.cases; done++) {
        staged_case item;
        PZ_TRY_OUT(pz_scratch_read(&stage->case_bytes, staged->cases_at + done * sizeof item, &item,
                                   sizeof item, error));
        const bool claimed = given_answers.position == done + 1;
        PZ_TRY_OUT(visit(context, &item.key, (uint32_t)item.wants,
                         claimed ? &given_answers.given_answer : NULL, error));
        if (claimed)
            PZ_TRY_OUT(advance(&given_answers, error));
    }
out:
    pz_buffer_free(&given_answers.texts);
    return status;
}

void pz_stage_free(pz_stage *stage) {
    while (stage->count > 0)
        pz_stage_drop_last(stage);
    free(stage->items);
    pz_scratch_free(&stage->case_bytes);
    pz_scratch_free(&stage->given_answer_bytes);
    *stage = (pz_stage){0};
}
