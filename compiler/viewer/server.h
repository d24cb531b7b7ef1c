/* Serves the viewer to this machine alone. */
#ifndef VIEWER_SERVER_H
#define VIEWER_SERVER_H

#include "compiler/viewer/routes.h"

/* Listens on 127.0.0.1. Port 0 stands for any, and receives the one that was chosen. Returns the
 * socket, or -1 with the reason in errno. */
int listen_on_loopback(uint16_t *port);
/* Takes over the socket, and answers until SIGINT or SIGTERM. Once it is ready it prints its
 * address. False if the server failed. */
bool serve_viewer(viewing *subject, int listener, uint16_t port);

#endif
