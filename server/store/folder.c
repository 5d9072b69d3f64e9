#include "server/store/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

bool folder_find(const char *folder, Buffer *path, Error *error)
{
    const char *state = getenv("XDG_STATE_HOME");
    char home[PATH_MAX];
    size_t size = sizeof home;
    if (folder)
        buffer_add_text(path, folder);
    else if (state && state[0] == '/')
        buffer_printf(path, "%s/queenstone", state);
    else if (uv_os_homedir(home, &size) == 0)
        buffer_printf(path, "%s/.local/state/queenstone", home);
    else
        return refuse(error, ERROR_STORAGE, NULL,
                      "there is no home folder: give --data DIR or --no-data");
    return true;
}

static bool make_folders(char *path)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, S_IRWXU); // if this matters, the last one fails too
        *slash = '/';
    }
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

int folder_claim(const char *folder, Buffer *path, Error *error)
{
    if (!folder_find(folder, path, error))
        return -1;

    int lock = make_folders(path->bytes) ? open(path->bytes, O_DIRECTORY | O_CLOEXEC) : -1;
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0)
        return lock;
    if (errno == EWOULDBLOCK)
        refuse(error, ERROR_STORAGE, NULL,
               "another server is using %s: stop it, or give --data DIR or --no-data", path->bytes);
    else
        refuse(error, ERROR_STORAGE, NULL, "cannot use %s as the data folder: %s", path->bytes,
               strerror(errno));
    if (lock >= 0)
        close(lock);
    return -1;
}
