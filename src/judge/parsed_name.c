#include "judge/parsed_name.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/words.h"
#include "package/naming.h"

static const char separators[] = "-_. ";

char *pz_find_stem(const char *text, bool *has_role_word) {
    pz_buffer stem = {0};
    if (strncasecmp(text, "grader_test", strlen("grader_test")) == 0)
        text += strlen("grader_");
    while (*(text += strspn(text, separators))) {
        const bool number = isdigit((uint8_t)*text);
        while (*text == '0' && isdigit((uint8_t)text[1]))
            text++;
        const size_t length = number ? strspn(text, "0123456789") : strcspn(text, "-_. 0123456789");
        const char *word = text;
        text += length;
        const bool leads = stem.size == 0 && isdigit((uint8_t)text[strspn(text, separators)]);
        const bool role = pz_is_word(word, length, "input") || pz_is_word(word, length, "in");
        *has_role_word |= role;
        if (role || (leads && pz_is_word(word, length, "test")))
            continue;
        for (; word < text; word++)
            pz_buffer_append(&stem, &(char){(char)tolower((uint8_t)*word)}, 1);
        pz_buffer_puts(&stem, "-");
    }
    return pz_buffer_detach(&stem);
}

/* Release 1.0.0 stored names without their zero-width joiners. */
static char *without_joiners(char *text) {
    const size_t joiner = strlen("\u200c");
    char *kept = text;
    for (const char *at = text; *at;)
        if (strncmp(at, "\u200c", joiner) == 0 || strncmp(at, "\u200d", joiner) == 0)
            at += joiner;
        else
            *kept++ = *at++;
    *kept = '\0';
    return text;
}

pz_parsed_name pz_parse_name(const char *name) {
    pz_parsed_name parsed = {.text = without_joiners(pz_name_stem(name)),
                             .key = without_joiners(pz_name_word_key(name))};
    size_t capacity = 0;
    char *part = parsed.text;
    for (char *slash; (slash = strchr(part, '/')); part = slash + 1) {
        *slash = '\0';
        if (!*part)
            continue;
        parsed.folders = pz_grow(parsed.folders, parsed.depth, &capacity, sizeof *parsed.folders);
        parsed.folders[parsed.depth++] = part;
    }
    parsed.spellings[PZ_SPELLING_BASE] = part;
    parsed.spellings[PZ_SPELLING_KEY] = pz_base_name(parsed.key);
    parsed.spellings[PZ_SPELLING_STEM] = parsed.stem =
        pz_find_stem(parsed.spellings[PZ_SPELLING_KEY], &parsed.has_role_word);
    return parsed;
}

void pz_parsed_name_free(pz_parsed_name *name) {
    free(name->text);
    free(name->key);
    free(name->folders);
    free(name->stem);
}
