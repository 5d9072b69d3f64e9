#include "server/web/peer.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/web/call.h"

void peer_new(Site *site, struct lws *socket)
{
    Peer *peer = allocate(sizeof *peer);
    *peer = (Peer){.site = site, .socket = socket};
    list_append(&site->visitors, &peer->in_visitors);
    lws_set_opaque_user_data(socket, peer);
}

static void peer_free(Peer *peer)
{
    list_remove(&peer->in_visitors);
    call_free(peer->call);
    buffer_free(&peer->lines);
    free(peer);
}

void peer_lose_socket(Peer *peer)
{
    lws_set_opaque_user_data(peer->socket, NULL);
    peer->socket = NULL;
    if (peer->connection)
        connection_lose(peer->connection);
    else
        peer_free(peer);
}

static void hang_up(Peer *peer)
{
    struct lws *socket = peer->socket;
    peer_lose_socket(peer);
    // Otherwise the library would wait for a client that does not read to take its last bytes.
    shutdown(lws_get_socket_fd(socket), SHUT_RDWR);
    lws_set_timeout(socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

void peer_lose_connection(Peer *peer, bool gracefully)
{
    peer->connection = NULL;
    if (!peer->socket) {
        peer_free(peer);
    } else if (gracefully) {
        peer->closing = true;
        list_append(&peer->site->visitors, &peer->in_visitors);
        lws_callback_on_writable(peer->socket);
    } else {
        hang_up(peer);
    }
}

void peers_thin_out(Site *site, size_t kept)
{
    list_foreach (link, &site->visitors) {
        if (site->visitors.count <= kept)
            return;
        hang_up(OWNER_OF(link, Peer, in_visitors));
    }
}
