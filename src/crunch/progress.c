#include "crunch/progress.h"

#include <math.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/escape.h"
#include "crunch/deadline.h"

enum { USUAL_WIDTH = 80 };

static const double REDRAW_INTERVAL = 0.2;

/* A log gets its lines at doubling times, and then at a steady pace. */
static const double FIRST_LOG_LINE = 2, LONGEST_LOG_INTERVAL = 600;

static const char CLEAR_LINE[] = "\r\033[K";

__attribute__((format(printf, 2, 0))) static void keep(pz_display *display, const char *format,
                                                       va_list arguments) {
    char line[sizeof(pz_error) + PZ_NAME_SIZE];
    vsnprintf(line, sizeof line, format, arguments);
    pz_escape_terminal(&display->messages, (pz_bytes){(const uint8_t *)line, strlen(line)});
    pz_buffer_puts(&display->messages, "\n");
}

void pz_display_note(pz_display *display, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!display->quiet)
        keep(display, format, arguments);
    va_end(arguments);
}

void pz_display_warn(pz_display *display, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    keep(display, format, arguments);
    va_end(arguments);
}

/* With as many decimals as show that a job of years is moving. It never rounds up to 100%. */
static void describe_progress(double progress, pz_buffer *text) {
    const double percent = fmin(100 * progress, 99.9);
    const int decimals = percent > 0 && percent < 0.1 ? (int)fmin(1 - floor(log10(percent)), 9) : 1;
    pz_buffer_printf(text, "%.*f%%", decimals, percent);
}

static void describe_rate(double rate, pz_buffer *text) {
    const char *period = rate >= 1 ? "s" : rate >= 1.0 / 60 ? "min" : "h";
    const double units = rate >= 1 ? rate : rate >= 1.0 / 60 ? 60 * rate : 3600 * rate;
    pz_buffer_printf(text, ", %.*f units/%s", units < 10, units, period);
}

void pz_describe_activity(const pz_activity *job, pz_buffer *text) {
    pz_buffer_printf(text, "%s: ", job->description);
    describe_progress(job->progress, text);
    if (job->rate > 0)
        describe_rate(job->rate, text);
    pz_buffer_printf(text, ", %s left", pz_show_duration(job->seconds_left).text);
}

void pz_describe_crew(const pz_bulletin *bulletin, pz_buffer *text) {
    pz_buffer_puts(text, pz_show_amount(bulletin->threads, "thread").text);
    if (bulletin->ranks > 1)
        pz_buffer_printf(text, " in %s", pz_show_amount(bulletin->ranks, "rank").text);
    pz_buffer_printf(text, " (kernel %s)", bulletin->kernel);
    if (bulletin->stops_at > 0)
        pz_buffer_printf(text, ", until %s", pz_show_moment(bulletin->stops_at).text);
}

static void describe_run(const pz_bulletin *bulletin, pz_buffer *text) {
    const pz_activity *busiest = NULL;
    for (size_t i = 0; i < bulletin->count; i++)
        if (!busiest || bulletin->jobs[i].threads > busiest->threads)
            busiest = &bulletin->jobs[i];
    if (busiest)
        pz_describe_activity(busiest, text);
    else
        pz_buffer_puts(text, "saving results");
    pz_buffer_printf(text, "; %s in all", pz_show_duration(bulletin->seconds_left).text);
}

static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                           : USUAL_WIDTH;
}

static void write_progress(pz_display *display, const pz_bulletin *bulletin) {
    pz_buffer line = {0};
    describe_run(bulletin, &line);
    if (display->redraws) /* a line that wraps could not be drawn over */
        fprintf(stderr, "%s%.*s", CLEAR_LINE, terminal_width() - 1, pz_buffer_text(&line));
    else
        fprintf(stderr, "%s %s\n", pz_show_moment(bulletin->updated_at).text,
                pz_buffer_text(&line));
    display->drawn = display->redraws;
    pz_buffer_free(&line);
}

static void write_messages(pz_display *display) {
    fprintf(stderr, "%s%s", display->drawn ? CLEAR_LINE : "", pz_buffer_text(&display->messages));
    display->messages.size = 0;
    display->drawn = false;
}

bool pz_display_due(pz_display *display) {
    const double now = pz_clock_now();
    if (display->started == 0) {
        display->started = now;
        display->next_line = now + (display->redraws ? REDRAW_INTERVAL : FIRST_LOG_LINE);
    }
    if (display->quiet || now < display->next_line)
        return false;
    display->next_line =
        now +
        (display->redraws ? REDRAW_INTERVAL : fmin(now - display->started, LONGEST_LOG_INTERVAL));
    return true;
}

void pz_display_update(pz_display *display, const pz_bulletin *bulletin) {
    struct pollfd out = {.fd = STDERR_FILENO, .events = POLLOUT};
    if ((display->messages.size == 0 && !bulletin) || poll(&out, 1, 0) != 1)
        return;
    if (display->messages.size > 0)
        write_messages(display);
    if (bulletin)
        write_progress(display, bulletin);
}

void pz_display_close(pz_display *display) {
    write_messages(display);
    pz_buffer_free(&display->messages);
}
