// Lines in plain words: each is understood or refused, in text that is safe for a terminal.

#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (Text rest = fuzz_text(data, size); rest.length > 0;)
        fuzz_request(fuzz_next_line(&rest));
    return 0;
}
