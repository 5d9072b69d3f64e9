// Stands in for libFuzzer in ordinary builds: gives a target each file named on the command line.

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "protocol/text/memory.h"
#include "tests/fuzz/fuzz.h"

static void replay(const char *path)
{
    printf("%s\n", path);
    fflush(stdout);
    struct stat status;
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fstat(fileno(file), &status) == 0);
    // Exactly its size, so that a sanitizer sees a read past the end.
    size_t size = (size_t)status.st_size;
    uint8_t *data = allocate(size);
    REQUIRE(fread(data, 1, size, file) == size);
    fclose(file);
    LLVMFuzzerTestOneInput(data, size);
    free(data);
}

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++)
        replay(argv[i]);
    return EXIT_SUCCESS;
}
