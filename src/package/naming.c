/* A test's name shows its role in up to three places: the ending (1.in, 1.ans), the first word
 * (input0.txt, O.1) and the folder (output/). The ending decides if it is a known one. The key is
 * the path with all three made neutral. */
#include "package/naming.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"

static const char digits[] = "0123456789";

static const char *const input_endings[] = {".in", ".dat", ".inp", NULL};
static const char *const answer_endings[] = {".ans",      ".ok",  ".a", ".sol",
                                             ".expected", ".out", NULL};
static const char *const text_endings[] = {".txt", NULL};
static const char *const table_endings[] = {".csv", ".tsv", NULL};

/* Pairs, by index. The single letters are only for names such as I.1. */
static const char *const input_words[] = {"input", "in",    "inputs", "i",
                                          "in",    "input", "input",  NULL};
static const char *const answer_words[] = {"output", "out",    "outputs",  "o",
                                           "ans",    "answer", "expected", NULL};
enum { LETTER_PAIR = 3, NONE = -1 };

/* Kattis and Polygon keep files here that are named like tests, and are copies or invalid. */
static const char *const skipped_folders[] = {
    "__MACOSX",
    "statement",
    "statements",
    "statement-sections",
    "problem_statement",
    "attachments",
    "submissions",
    "generators",
    "stresses",
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
    "valid_output",
    "valid_outputs",
    "input_validators",
    "input_format_validators",
    "answer_validators",
    "output_validator",
    "output_validators",
    "validator-tests",
    "checker-tests",
    NULL,
};

typedef struct {
    const char *text;
    size_t length;
} span;

/* path = above + folder + "/" + stem + endings, where the stem starts with `word`. */
typedef struct {
    span above, folder, prefix, word;
    int32_t input_ending, answer_ending; /* indices, or NONE */
    bool is_text;                        /* .txt came last */
} name_parts;

static span span_of(const char *text) {
    return (span){text, strlen(text)};
}

static int32_t find_word(span word, const char *const *words) {
    for (int32_t i = 0; words[i]; i++)
        if (strlen(words[i]) == word.length && strncasecmp(word.text, words[i], word.length) == 0)
            return i;
    return NONE;
}

static span ending_of(span name) {
    const char *dot = memrchr(name.text, '.', name.length);
    const size_t length = dot && dot > name.text ? (size_t)(name.text + name.length - dot) : 0;
    return (span){name.text + name.length - length, length};
}

static int32_t cut_ending(span *name, const char *const *endings) {
    const int32_t found = find_word(ending_of(*name), endings);
    if (found != NONE)
        name->length -= strlen(endings[found]);
    return found;
}

static span first_word(span prefix) {
    span word = {prefix.text, 0};
    while (word.length < prefix.length && isalpha((uint8_t)prefix.text[word.length]))
        word.length++;
    const bool numbered = word.length + 2 <= prefix.length && prefix.text[word.length] == '.' &&
                          isdigit((uint8_t)prefix.text[word.length + 1]);
    return word.length > 1 || numbered ? word : (span){prefix.text, 0};
}

static name_parts split(const char *path) {
    const char *base = pz_base_name(path);
    name_parts parts = {.above = {path, 0}, .folder = {path, 0}, .prefix = span_of(base)};
    if (base > path) {
        const char *slash = memrchr(path, '/', (size_t)(base - 1 - path));
        parts.above.length = slash ? (size_t)(slash + 1 - path) : 0;
        parts.folder.text += parts.above.length;
        parts.folder.length = (size_t)(base - 1 - parts.folder.text);
    }
    parts.is_text = cut_ending(&parts.prefix, text_endings) != NONE;
    parts.answer_ending = cut_ending(&parts.prefix, answer_endings);
    parts.input_ending = cut_ending(&parts.prefix, input_endings);
    while (cut_ending(&parts.prefix, text_endings) != NONE ||
           cut_ending(&parts.prefix, input_endings) != NONE)
        continue; /* 1.txt.in and 1.in.txt.out have the stem of 1.in */
    parts.word = first_word(parts.prefix);
    return parts;
}

static int32_t find_folder(span folder, const char *const *words) {
    const int32_t found = find_word(folder, words);
    return found == LETTER_PAIR ? NONE : found;
}

static bool is_skipped(span part) {
    return (part.length > 0 && part.text[0] == '.') || find_word(part, skipped_folders) != NONE;
}

bool pz_is_skipped_folder(const char *folder) {
    return is_skipped(span_of(folder));
}

static bool is_in_skipped_folder(const char *path) {
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        if (is_skipped((span){path, (size_t)(slash - path)}))
            return true;
    return path[0] == '.';
}

static bool is_number(span text) {
    return text.length > 0 && isdigit((uint8_t)text.text[0]) &&
           strspn(text.text, "0123456789-_.") >= text.length;
}

/* The index of the word that starts input0 or O.1; NONE for input_format or in_corner. */
static int32_t numbered_word(const name_parts *parts, const char *const *words) {
    const char *rest = parts->word.text + parts->word.length;
    const size_t left = parts->prefix.length - parts->word.length, gap = strspn(rest, "-_. ");
    const bool numbered = left == 0 || (gap < left && isdigit((uint8_t)rest[gap]));
    return numbered ? find_word(parts->word, words) : NONE;
}

pz_role pz_name_role(const char *path) {
    const name_parts parts = split(path);
    if (is_in_skipped_folder(path))
        return PZ_ROLE_OTHER;
    if (parts.answer_ending != NONE)
        return PZ_ROLE_ANSWER;
    if (parts.input_ending != NONE)
        return PZ_ROLE_INPUT;
    const span ending = ending_of(parts.prefix);
    if (find_word(ending, table_endings) != NONE)
        return PZ_ROLE_UNCLEAR;
    if (!parts.is_text && ending.length > 0 &&
        !is_number((span){ending.text + 1, ending.length - 1}))
        return PZ_ROLE_OTHER;
    if (numbered_word(&parts, answer_words) != NONE ||
        find_folder(parts.folder, answer_words) != NONE)
        return PZ_ROLE_ANSWER;
    const bool test_word = find_word(parts.word, (const char *const[]){"test", NULL}) != NONE;
    if (numbered_word(&parts, input_words) != NONE || is_number(parts.prefix) ||
        (test_word && strpbrk(parts.prefix.text, digits)))
        return PZ_ROLE_INPUT;
    return PZ_ROLE_UNCLEAR;
}

static void put(pz_buffer *name, span text) {
    pz_buffer_append(name, text.text, text.length);
}

/* Writes the answer's word of a pair in the case of the input's `word`, or else `word` itself. */
static void put_mirrored(pz_buffer *name, span word, int32_t pair) {
    if (pair == NONE) {
        put(name, word);
        return;
    }
    for (const char *letter = answer_words[pair]; *letter; letter++) {
        const char model = word.text[letter == answer_words[pair] ? 0 : word.length - 1];
        pz_buffer_printf(name, "%c", isupper((uint8_t)model) ? toupper((uint8_t)*letter) : *letter);
    }
}

static span after_word(const name_parts *parts) {
    return (span){parts->word.text + parts->word.length, parts->prefix.length - parts->word.length};
}

char *pz_name_key(const char *path) {
    const name_parts parts = split(path);
    pz_buffer key = {0};
    put(&key, parts.above);
    const bool has_role = find_folder(parts.folder, input_words) != NONE ||
                          find_folder(parts.folder, answer_words) != NONE;
    put(&key, has_role ? span_of(input_words[0]) : parts.folder);
    pz_buffer_puts(&key, "/");
    const int32_t as_input = numbered_word(&parts, input_words);
    const int32_t pair = as_input != NONE ? as_input : numbered_word(&parts, answer_words);
    put(&key, pair != NONE ? span_of(input_words[pair]) : parts.word);
    put(&key, after_word(&parts));
    return pz_buffer_detach(&key);
}

uint32_t pz_answer_rank(const char *path) {
    const int32_t ending = split(path).answer_ending;
    return ending == NONE ? PZ_COUNT_OF(answer_endings) : (uint32_t)ending;
}

/* output/output0.txt for input/input0.txt; NULL if the name follows no such convention. */
static char *mirrored_name(const char *input, const name_parts *parts) {
    const int32_t folder = find_folder(parts->folder, input_words);
    const int32_t word = parts->input_ending == NONE ? numbered_word(parts, input_words) : NONE;
    if (folder == NONE && word == NONE)
        return NULL;
    pz_buffer name = {0};
    put(&name, parts->above);
    put_mirrored(&name, parts->folder, folder);
    pz_buffer_puts(&name, parts->prefix.text > input ? "/" : "");
    put_mirrored(&name, parts->word, word);
    put(&name, after_word(parts));
    const char *endings = parts->prefix.text + parts->prefix.length;
    pz_buffer_puts(&name, parts->input_ending == NONE ? endings : ".out");
    char *mirrored = pz_buffer_detach(&name);
    if (pz_name_role(mirrored) == PZ_ROLE_ANSWER)
        return mirrored;
    free(mirrored);
    return NULL;
}

/* 1.IN gets 1.OUT. */
static char *with_ending(const char *input, const name_parts *parts, const char *ending) {
    const char *old = parts->prefix.text + parts->prefix.length;
    char *name = pz_xasprintf("%.*s%s", (int)(old - input), input, ending);
    if (parts->input_ending != NONE && isupper((uint8_t)old[1]))
        for (char *letter = name + (old - input); *letter; letter++)
            *letter = (char)toupper((uint8_t)*letter);
    return name;
}

char *pz_answer_name(const char *input) {
    name_parts parts = split(input);
    char *mirrored = mirrored_name(input, &parts);
    if (mirrored)
        return mirrored;
    if (parts.answer_ending != NONE)
        return pz_xasprintf("%s.out", input);
    if (strncmp(parts.prefix.text, "grader_test", strlen("grader_test")) == 0)
        return with_ending(input, &parts, ".ok");
    if (parts.prefix.text[strspn(parts.prefix.text, digits)] == '\0')
        return with_ending(input, &parts, ".a");
    return with_ending(input, &parts, ".out");
}

char *pz_answer_candidate(const char *input, uint32_t index) {
    const uint32_t endings = PZ_COUNT_OF(answer_endings) - 1;
    const name_parts parts = split(input);
    if (index < endings)
        return with_ending(input, &parts, answer_endings[index]);
    return index == endings ? mirrored_name(input, &parts) : NULL;
}

/* Compares the numbers that both texts start with, and moves past them. */
static int compare_numbers(const char **a, const char **b) {
    *a += strspn(*a, "0");
    *b += strspn(*b, "0");
    const size_t left = strspn(*a, digits), right = strspn(*b, digits);
    const int order = left != right ? (left > right) - (left < right) : memcmp(*a, *b, left);
    *a += left;
    *b += right;
    return order;
}

/* A folder's files stay together, and 1.in comes before 1-2.in. */
static int weight(char letter) {
    return letter == '\0'  ? 0
           : letter == '/' ? 1
           : letter == '.' ? 2
                           : 3 + tolower((uint8_t)letter);
}

int pz_natural_compare(const char *a, const char *b) {
    int order = 0;
    for (const char *left = a, *right = b; order == 0 && (*left || *right);)
        if (isdigit((uint8_t)*left) && isdigit((uint8_t)*right))
            order = compare_numbers(&left, &right);
        else
            order = weight(*left++) - weight(*right++);
    return order != 0 ? order : strcmp(a, b);
}

const char *pz_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool pz_name_ends_with(const char *path, const char *ending) {
    const size_t length = strlen(path), wanted = strlen(ending);
    return length >= wanted && strcasecmp(path + length - wanted, ending) == 0;
}
