#include "server/club/common/call.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/exec/query.h"

void *call_begin(Request *request, size_t size)
{
    const Session *session = request->session;
    ClubCall *call = allocate(size);
    *call = (ClubCall){request,
                       &request->command.args,
                       request->server->club,
                       date_now(),
                       .caller = session->player ? session->player->id : NO_PLAYER,
                       .is_admin = session->is_admin};
    return call;
}

Request *call_end(ClubCall *call)
{
    Request *request = call->request;
    if (call->release)
        call->release(call);
    json_decref(call->reply);
    result_free(&call->result);
    free(call);
    return request;
}

void call_reply(ClubCall *call)
{
    json_t *reply = json_incref(call->reply);
    request_reply(call_end(call), reply);
}

void call_fail(ClubCall *call)
{
    Error error = call->error;
    request_refuse(call_end(call), &error);
}

bool call_needs_player(ClubCall *call)
{
    if (call->caller)
        return true;
    call_refuse(call, ERROR_NOT_ALLOWED, NULL, "this is for players: sign up or sign in first (%s)",
                call->request->command.style == STYLE_WORDS ? "signup NAME, login SECRET"
                                                            : "player.new, player.login");
    return false;
}

bool call_needs_admin(ClubCall *call)
{
    if (call->is_admin)
        return true;
    call_refuse(call, ERROR_NOT_ALLOWED, NULL,
                "this is for the admin: give the admin key first (admin.login)");
    return false;
}

bool call_may_announce(ClubCall *call)
{
    if (call->is_admin || throttle_take(&call->club->announcements, &call->request->session->peer))
        return true;
    call_refuse(call, ERROR_BUSY, NULL,
                "too many challenges and tournaments have come from this address: slow down");
    return false;
}

bool call_finds_player(ClubCall *call, const char *field, int64_t *id)
{
    const char *name = args_string(call->args, field);
    const Player *player = name ? players_with_name(call->club->server->players, name) : NULL;
    if (player)
        *id = player->id;
    else if (name)
        call_refuse(call, ERROR_NOT_FOUND, field, "there is no player \"%.*s\"",
                    TEXT_QUOTE(text_of(name)));
    return player || !name;
}

static bool do_work(Database *database, void *context, Error *error)
{
    ClubCall *call = context;
    return call->work(database, call, error);
}

// A reply can be long, so its text is written here too, off the loop.
static bool do_work_and_write(Database *database, void *context, Error *error)
{
    ClubCall *call = context;
    if (!call->work(database, call, error))
        return false;
    if (!database_has_failed(database))
        result_write(&call->result, &call->request->command, json_incref(call->reply));
    json_decref(call->reply);
    call->reply = NULL;
    return true;
}

static void deliver(ClubCall *call)
{
    Result result = call->result;
    call->result = (Result){0};
    request_deliver_result(call_end(call), &result);
}

static void on_done(void *context, const Error *error)
{
    ClubCall *call = context;
    if (error) {
        call->error = *error;
        call_fail(call);
    } else {
        call->then(call);
    }
}

void call_read(ClubCall *call, CallWork *query, CallStep *then)
{
    const Session *session = call->request->session;
    call->work = query;
    call->then = then ? then : deliver;
    query_store(call->club->server, session ? session->party : NULL,
                then ? do_work : do_work_and_write, on_done, call);
}

void call_write(ClubCall *call, CallWork *transaction, CallStep *then)
{
    call->work = transaction;
    call->then = then ? then : call_reply;
    store_write(call->club->server->store, do_work, on_done, call);
}
