// `queenstone backup`: a consistent copy of the database, whether or not a server is using it.
#pragma once

// `arguments` are the part of argv after the command's name. Returns the exit status.
int backup_command(char **arguments);
