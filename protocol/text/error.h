// A refusal: the contract's code, the field at fault, and a sentence for a person.
// A plain value; any thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>

typedef enum {
    ERROR_NONE,
    ERROR_BAD_JSON,
    ERROR_UNKNOWN_OP,
    ERROR_BAD_ARGUMENT,
    ERROR_NOT_FOUND,
    ERROR_NOT_ALLOWED,
    ERROR_OCCUPIED,
    ERROR_FORBIDDEN_MOVE,
    ERROR_NOT_YOUR_TURN,
    ERROR_GAME_OVER,
    ERROR_CONFLICT,
    ERROR_TOO_LARGE,
    ERROR_BUSY,
    ERROR_CANCELLED,
    ERROR_STORAGE,
    ERROR_INTERNAL,
} ErrorCode;

// Each code's name on the wire, then NULL.
extern const char *const ERROR_NAMES[];

// The status with which HTTP says the same.
int error_http_status(ErrorCode code);

typedef struct {
    ErrorCode code;
    char field[48];    // empty when no one field is at fault
    char message[272]; // printable UTF-8, whatever it quotes
} Error;

// Fills `error` and returns false, so that a check can end with `return refuse(...)`.
// `field` may be NULL.
bool refuse(Error *error, ErrorCode code, const char *field, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

json_t *error_to_json(const Error *error);
void error_from_json(const json_t *object, Error *error);
