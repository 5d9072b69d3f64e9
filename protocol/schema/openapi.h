// The whole protocol as an OpenAPI 3.1 document, made from the op table. Any thread.
#pragma once

#include <jansson.h>

// The caller frees it.
json_t *openapi_document(void);
