#include "crunch/progress.h"

#include <math.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/escape.h"
#include "crunch/deadline.h"
#include "store/stats.h"

enum { DEFAULT_WIDTH = 80, MAX_DECIMALS = 6 };

static const double REDRAW_INTERVAL = 0.2;

/* A log gets its lines at doubling times, and then at a steady pace. */
static const double FIRST_LOG_LINE = 2, MAX_LOG_INTERVAL = 600;

static const char CLEAR_LINE[] = "\r\033[K";

__attribute__((format(printf, 2, 0))) static void
buffer_line(pz_progress_printer *printer, const char *format, va_list arguments) {
    char line[sizeof(pz_error) + PZ_NAME_SIZE];
    vsnprintf(line, sizeof line, format, arguments);
    pz_escape_terminal(&printer->messages, (pz_bytes){(const uint8_t *)line, strlen(line)});
    pz_buffer_puts(&printer->messages, "\n");
}

void pz_progress_printer_note(pz_progress_printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!printer->quiet)
        buffer_line(printer, format, arguments);
    va_end(arguments);
}

void pz_progress_printer_warn(pz_progress_printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_line(printer, format, arguments);
    va_end(arguments);
}

/* With as many decimals as make the last one move at least once a minute, so that a job of years is
 * seen to be moving. It never rounds up to 100%. */
static void describe_progress(const pz_running_job *job, pz_buffer *text) {
    const double minutes_for_a_percent =
        job->seconds_left / 60 / fmax(100 - 100 * job->progress, 1);
    const int decimals = (int)fmin(fmax(ceil(log10(minutes_for_a_percent)), 1), MAX_DECIMALS);
    pz_buffer_printf(text, "%.*f%%", decimals, fmin(100 * job->progress, 100 - pow(10, -decimals)));
}

static void describe_rate(double rate, pz_buffer *text) {
    const char *period = rate >= 1 ? "s" : rate >= 1.0 / 60 ? "min" : "h";
    const double units = rate >= 1 ? rate : rate >= 1.0 / 60 ? 60 * rate : 3600 * rate;
    pz_buffer_printf(text, ", %.*f units/%s", units < 10, units, period);
}

void pz_describe_running_job(const pz_running_job *job, pz_buffer *text) {
    pz_buffer_printf(text, "%s: ", job->description);
    if (job->seconds_left == PZ_TIME_UNKNOWN) {
        pz_buffer_printf(text, "%s%stime unknown", job->settled.text,
                         *job->settled.text ? ", " : "");
        return;
    }
    describe_progress(job, text);
    if (job->rate > 0)
        describe_rate(job->rate, text);
    pz_buffer_printf(text, ", %s left", pz_format_duration(job->seconds_left).text);
}

void pz_print_searches(const pz_forecast *forecast, FILE *out) {
    const size_t listed = MIN(pz_forecast_listed_searches(forecast), PZ_MAX_EXAMPLES);
    for (const pz_forecast_search *search = forecast->first_searches;
         search < forecast->first_searches + listed; search++) {
        fprintf(out, "  %s: %s", search->name.text, search->settled.text);
        if (search->spent > 0)
            fprintf(out, ", after %s of processor time", pz_format_duration(search->spent).text);
        fputs("\n", out);
    }
    if (forecast->searches > listed)
        fprintf(out, "  and %s more, which 'puzzledb status --json' lists\n",
                pz_format_count(forecast->searches - listed).text);
}

void pz_describe_pool(const pz_heartbeat *heartbeat, pz_buffer *text) {
    pz_buffer_puts(text, pz_format_amount(heartbeat->threads, "thread").text);
    if (heartbeat->ranks > 1)
        pz_buffer_printf(text, " in %s", pz_format_amount(heartbeat->ranks, "rank").text);
    pz_buffer_printf(text, " (kernel %s)", heartbeat->kernel);
    if (heartbeat->stops_at > 0)
        pz_buffer_printf(text, ", until %s", pz_format_local_time(heartbeat->stops_at).text);
}

static void describe_run(const pz_heartbeat *heartbeat, pz_buffer *text) {
    const pz_running_job *busiest = NULL;
    for (size_t i = 0; i < heartbeat->count; i++)
        if (!busiest || heartbeat->jobs[i].threads > busiest->threads)
            busiest = &heartbeat->jobs[i];
    if (busiest)
        pz_describe_running_job(busiest, text);
    else
        pz_buffer_puts(text, "saving results");
    if (busiest && busiest->seconds_left == PZ_TIME_UNKNOWN) {
        if (heartbeat->searches > 1)
            pz_buffer_printf(text, "; %s are open", pz_format_searches(heartbeat->searches).text);
        return;
    }
    if (heartbeat->late_jobs > 0)
        pz_buffer_printf(
            text, "; %s of %s will end by %.5s", pz_format_count(heartbeat->timely_jobs).text,
            pz_format_amount(heartbeat->timely_jobs + heartbeat->late_jobs, "job").text,
            strchr(pz_format_local_time(heartbeat->stops_at).text, ' ') + 1);
    else
        pz_buffer_printf(text, "; %s in all", pz_format_duration(heartbeat->seconds_left).text);
    if (heartbeat->searches > 0 && heartbeat->late_jobs == 0)
        pz_buffer_printf(text, ", and then %s", pz_format_searches(heartbeat->searches).text);
}

static int terminal_width(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                           : DEFAULT_WIDTH;
}

static void write_progress(pz_progress_printer *printer, const char *line) {
    if (printer->redraws) /* a line that wraps could not be drawn over */
        fprintf(stderr, "%s%.*s", CLEAR_LINE, terminal_width() - 1, line);
    else
        fprintf(stderr, "%s %s\n", pz_format_local_time(pz_time_now()).text, line);
    printer->drawn = printer->redraws;
}

static void write_messages(pz_progress_printer *printer) {
    fprintf(stderr, "%s%s", printer->drawn ? CLEAR_LINE : "", pz_buffer_text(&printer->messages));
    printer->messages.size = 0;
    printer->drawn = false;
}

bool pz_progress_printer_due(pz_progress_printer *printer) {
    const double now = pz_clock_now();
    if (printer->started == 0) {
        printer->started = now;
        printer->next_line = now + (printer->redraws ? REDRAW_INTERVAL : FIRST_LOG_LINE);
    }
    if (printer->quiet || now < printer->next_line)
        return false;
    printer->next_line =
        now + (printer->redraws ? REDRAW_INTERVAL : fmin(now - printer->started, MAX_LOG_INTERVAL));
    return true;
}

void pz_progress_printer_show(pz_progress_printer *printer, const char *line) {
    struct pollfd out = {.fd = STDERR_FILENO, .events = POLLOUT};
    if ((printer->messages.size == 0 && !line) || poll(&out, 1, 0) != 1)
        return;
    if (printer->messages.size > 0)
        write_messages(printer);
    if (line)
        write_progress(printer, line);
}

void pz_progress_printer_update(pz_progress_printer *printer, const pz_heartbeat *heartbeat) {
    pz_buffer line = {0};
    if (heartbeat)
        describe_run(heartbeat, &line);
    pz_progress_printer_show(printer, heartbeat ? pz_buffer_text(&line) : NULL);
    pz_buffer_free(&line);
}

void pz_progress_printer_close(pz_progress_printer *printer) {
    write_messages(printer);
    pz_buffer_free(&printer->messages);
}
