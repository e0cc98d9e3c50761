#include "bench_request.h"

bool bench_request_read(arguments *line, bench_request *asked)
{
    *asked = (bench_request){.rounds = DEFAULT_ROUNDS};
    while (arguments_next(line)) {
        if (argument_is(line, "--rounds"))
            asked->rounds = argument_count(line, 1, MOST_ROUNDS);
        else
            argument_take_file(line, &asked->path);
    }
    return !asked->path || hull_file_open(&asked->file, asked->path);
}
