// The ops of whoever has the server's admin key.
#include "protocol/club/specs.h"
#include "protocol/club/words.h"
#include "protocol/ops/job.h"
#include "protocol/words/server.h"

static const ArgSpec LOGIN_ARGS[] = {
    {"key", ARG_NAME, "the line in the server's --admin-key-file", .required = true, .min = 1,
     .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec SIGNUP_ARGS[] = {
    {"open", ARG_BOOLEAN, "whether anyone may sign up", .required = true},
    {0},
};

static const ArgSpec PLAYER_ARGS[] = {
    {"player", ARG_NAME, "the player's name", .required = true, .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec BAR_ARGS[] = {
    {"barred", ARG_BOOLEAN, "false lets the player back in", .fallback = "true"},
    {0},
};

static const FieldSpec SIGNUP_REPLY[] = {
    {"open", ALWAYS, &BOOLEAN, "anyone may sign up"},
    {0},
};

static const FieldSpec BAR_REPLY[] = {
    {"player", ALWAYS, &STRING, "the player's name"},
    {"barred", ALWAYS, &BOOLEAN, "it cannot sign in"},
    {0},
};

static const FieldSpec SECRET_REPLY[] = {
    {"player", ALWAYS, &STRING, "the player's name"},
    {"bot", ALWAYS, &BOOLEAN, "a program plays under this name"},
    {"secret", ALWAYS, &STRING, "its new secret"},
    {0},
};

static const FieldSpec JOBS_REPLY[] = {
    {"jobs", ALWAYS, ARRAY_OF(&JOB_SPEC), "everyone's that are in memory"},
    {0},
};

const Op ADMIN_OPS[] = {
    {
        .name = "admin.login",
        .summary = "Make this connection the admin's.",
        .args = {{LOGIN_ARGS}},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{"admin", .positional = {"key"}}},
        .describe = describe_admin,
    },
    {
        .name = "admin.signup",
        .summary = "For the admin: open or close sign-up.",
        .args = {{SIGNUP_ARGS}},
        .reply = {.fields = SIGNUP_REPLY},
        .errors = {ERROR_STORAGE},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"open signup", .implies = "open"}, {"close signup", .implies = "open no"}},
        .describe = describe_signup,
    },
    {
        .name = "admin.bar",
        .summary = "For the admin: bar a player, or let one back in.",
        .args = {{PLAYER_ARGS, BAR_ARGS}},
        .reply = {.fields = BAR_REPLY},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"bar", .positional = {"player"}},
                    {"unbar", .positional = {"player"}, .implies = "barred no"}},
        .describe = describe_bar,
    },
    {
        .name = "admin.secret",
        .summary = "For the admin: give a player a new secret.",
        .args = {{PLAYER_ARGS}},
        .reply = {.fields = SECRET_REPLY},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .phrases = {{"reset secret", .positional = {"player"}}},
        .describe = describe_secret,
    },
    {
        .name = "admin.jobs",
        .summary = "For the admin: list everyone's jobs.",
        .reply = {.fields = JOBS_REPLY},
        .repeatable = true,
        .phrases = {{.words = "all jobs"}},
        .describe = describe_job_list,
    },
    {0},
};
