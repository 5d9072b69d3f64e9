// admin.login, admin.signup and admin.jobs.
#include "server/club/common/call.h"
#include "server/club/players/accounts.h"
#include "server/club/signing.h"
#include "server/jobs/jobs.h"
#include "server/session/handlers.h"

static void try_key(Request *request)
{
    ClubCall *call = call_begin(request, sizeof *call);
    Digest key = digest_of(args_string(call->args, "key"));
    if (!request->server->options.admin_key_file) {
        call_refuse(call, ERROR_NOT_ALLOWED, "key",
                    "this server has no admin: start it with --admin-key-file FILE");
    } else if (!digest_equal(&key, &call->club->admin_key)) {
        note_wrong_guess(request->session, "admin key");
        call_refuse(call, ERROR_NOT_ALLOWED, "key", "that is not this server's admin key");
    } else {
        throttle_give_back(&call->club->guesses, &request->session->peer);
        request->session->is_admin = true;
        call_reply(call);
    }
}

void answer_admin_login(Request *request)
{
    throttle_queue(&request->server->club->guesses, request, try_key);
}

static bool store_signup(Database *database, ClubCall *call, Error *error)
{
    (void)error;
    accounts_close_signup(database, !args_boolean(call->args, "open"));
    return true;
}

static void note_signup(ClubCall *call)
{
    call->club->signup_closed = !args_boolean(call->args, "open");
    call->reply = json_pack("{s:b}", "open", !call->club->signup_closed);
    call_reply(call);
}

void answer_admin_signup(Request *request)
{
    ClubCall *call = call_begin(request, sizeof *call);
    if (call_needs_admin(call))
        call_write(call, store_signup, note_signup);
}

void answer_admin_jobs(Request *request)
{
    ClubCall *call = call_begin(request, sizeof *call);
    if (!call_needs_admin(call))
        return;
    const Index *jobs = &request->server->jobs->by_name;
    json_t *list = json_array();
    for (size_t place = 0; place < jobs->count; place++) {
        Job *job = (Job *)jobs->entries[place];
        if (job->stage != STAGE_ARRIVING)
            json_array_append_new(list, job_to_json(job));
    }
    call->reply = json_pack("{s:o}", "jobs", list);
    call_reply(call);
}
