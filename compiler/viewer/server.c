/* HTTP, on libmicrohttpd. It runs in the calling thread, so the routes need no locks. */
#include "compiler/viewer/server.h"

#include <arpa/inet.h>
#include <errno.h>
#include <microhttpd.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    IDLE_SECONDS = 120,
    STOP_CHECK_MILLISECONDS = 500
};

static volatile sig_atomic_t stopping;

static void stop(int signal_number) {
    (void)signal_number;
    stopping = 1;
}

int listen_on_loopback(uint16_t *port) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0), yes = 1;
    if (listener < 0)
        return -1;
    if (setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) ||
        bind(listener, (struct sockaddr *)&address, size) || listen(listener, SOMAXCONN) ||
        getsockname(listener, (struct sockaddr *)&address, &size)) {
        int reason = errno;
        close(listener);
        errno = reason;
        return -1;
    }
    *port = ntohs(address.sin_port);
    return listener;
}

/* A site can point a name of its own at 127.0.0.1, but its requests then carry that name. Any port
 * will do, since a tunnel may have another. */
static bool is_loopback_host(const char *host) {
    size_t length = host ? strcspn(host, ":") : 0;
    if (length != strlen("localhost") ||
        (strncmp(host, "127.0.0.1", length) != 0 && strncasecmp(host, "localhost", length) != 0))
        return false;
    const char *port = host + length;
    return !*port || !port[1 + strspn(port + 1, "0123456789")];
}

static const char *header(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static const char *argument(struct MHD_Connection *connection, const char *name) {
    return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

/* Other sites may link to the page, and no more. */
static bool is_from_another_site(struct MHD_Connection *connection, const char *path) {
    const char *site = header(connection, "Sec-Fetch-Site");
    return site && strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0 &&
           strcmp(path, "/") != 0;
}

static reply answer(viewing *subject, struct MHD_Connection *connection, const char *path,
                    const char *method, FILE *body) {
    if (!is_loopback_host(header(connection, MHD_HTTP_HEADER_HOST)) ||
        is_from_another_site(connection, path)) {
        fputs("the viewer answers only its own page, at 127.0.0.1 or localhost\n", body);
        return (reply){MHD_HTTP_FORBIDDEN, "text/plain"};
    }
    if (strcmp(method, MHD_HTTP_METHOD_GET) != 0 && strcmp(method, MHD_HTTP_METHOD_HEAD) != 0)
        return (reply){MHD_HTTP_METHOD_NOT_ALLOWED, "text/plain"};
    query asked = {argument(connection, "structure"), argument(connection, "piece"),
                   argument(connection, "area"), argument(connection, "seed")};
    return answer_route(subject, path, &asked, body);
}

static enum MHD_Result respond(void *subject, struct MHD_Connection *connection, const char *path,
                               const char *method, const char *version, const char *upload,
                               size_t *upload_size, void **request) {
    (void)version, (void)upload;
    /* An answer before the request's end would close the connection. */
    if (!*request || *upload_size) {
        *request = subject;
        *upload_size = 0;
        return MHD_YES;
    }
    char *bytes;
    size_t size;
    FILE *body = open_memstream(&bytes, &size);
    if (!body)
        out_of_memory();
    reply made = answer(subject, connection, path, method, body);
    struct MHD_Response *response =
        fclose(body) ? NULL : MHD_create_response_from_buffer_with_free_callback(size, bytes, free);
    if (!response)
        out_of_memory();
    const char *const headers[][2] = {
        {MHD_HTTP_HEADER_CONTENT_TYPE, made.type},
        {MHD_HTTP_HEADER_CACHE_CONTROL, "no-store"},
        {MHD_HTTP_HEADER_ALLOW, "GET, HEAD"},
        {"X-Content-Type-Options", "nosniff"},
        {"Cross-Origin-Resource-Policy", "same-origin"},
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        MHD_add_response_header(response, headers[i][0], headers[i][1]);
    enum MHD_Result queued = MHD_queue_response(connection, made.status, response);
    MHD_destroy_response(response);
    return queued;
}

bool serve_viewer(viewing *subject, int listener, uint16_t port) {
    struct MHD_Daemon *server = MHD_start_daemon(
        MHD_USE_AUTO, 0, NULL, NULL, respond, subject, MHD_OPTION_LISTEN_SOCKET, listener,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!server)
        return false;
    /* A second signal ends even a long build. */
    struct sigaction ending = {.sa_handler = stop, .sa_flags = SA_RESETHAND};
    sigaction(SIGINT, &ending, NULL);
    sigaction(SIGTERM, &ending, NULL);
    signal(SIGPIPE, SIG_IGN);
    printf("Viewing %s at http://127.0.0.1:%u/ (Ctrl-C stops)\n", subject->title, port);
    fflush(stdout);
    bool running = true;
    while (running && !stopping)
        running = MHD_run_wait(server, STOP_CHECK_MILLISECONDS) == MHD_YES;
    MHD_stop_daemon(server);
    return stopping;
}
