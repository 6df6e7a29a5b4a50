#include "judge/platform.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

static bool find_moodle_name(const char *path, pz_platform_name *found) {
    static const char marker[] = "_assignsubmission_";
    const char *end = strstr(path, marker), *name = end, *id = end;
    if (!end)
        return false;
    while (name > path && name[-1] != '/')
        name--;
    while (id > name && isdigit((uint8_t)id[-1]))
        id--;
    const bool has_id = id > name && id[-1] == '_';
    const char *rest = end + strlen(marker);
    rest += strncmp(rest, "file", strlen("file")) == 0 ? strlen("file") : strcspn(rest, "_/");
    rest += *rest == '_';
    *found = (pz_platform_name){name, has_id ? id : end, (int)((has_id ? id - 1 : end) - name),
                                has_id ? (int)(end - id) : 0, .rest = rest + (*rest == '/')};
    return true;
}

/* In a quiz, the user's ID ends the name, and the question's stands in its place. */
static void read_quiz_name(pz_platform_name *found) {
    static const char marker[] = "_question";
    const int end = found->name_length - (int)strlen(marker);
    if (end <= 0 || strncmp(found->name + end, marker, strlen(marker)) != 0)
        return;
    int id = end;
    while (id > 0 && isdigit((uint8_t)found->name[id - 1]))
        id--;
    if (id < end)
        *found = (pz_platform_name){found->name, found->name + id, id, end - id, found->rest, true};
}

/* A file's ID is long, which tells it from a name such as knights_4_4_3.out. Text that was typed
 * in, or a link, has no file ID. */
static bool read_canvas_name(const char *name, pz_platform_name *found) {
    enum { MIN_FILE_ID_DIGITS = 3 };
    static const char digits[] = "0123456789";
    for (const char *at = name; *at && (at = strchr(at + 1, '_'));) {
        const char *id = at + (strncasecmp(at, "_LATE_", strlen("_LATE_")) ? 1 : strlen("_LATE_"));
        const char *end = id + strspn(id, digits);
        if (end == id || *end != '_')
            continue;
        const size_t file_id = strspn(end + 1, digits);
        const bool is_file = file_id >= MIN_FILE_ID_DIGITS && end[1 + file_id] == '_';
        const char *rest = end + 1 + (is_file ? file_id + 1 : 0);
        *found = (pz_platform_name){name, id, (int)(at - name), (int)(end - id), rest, true};
        if (is_file)
            read_quiz_name(found);
        if (is_file || strcmp(rest, "text.html") == 0 || strcmp(rest, "link.html") == 0)
            return true;
    }
    return false;
}

bool pz_find_platform_name(const char *path, pz_platform_name *found) {
    return find_moodle_name(path, found) || (!strchr(path, '/') && read_canvas_name(path, found));
}
