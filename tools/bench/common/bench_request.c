#include "bench_request.h"

bool bench_request_read(command_line *line, bench_request *asked)
{
    *asked = (bench_request){.rounds = DEFAULT_ROUNDS};
    const option_rule rules[] = {
        {"rounds", .count = &asked->rounds, .least = 1, .most = MOST_ROUNDS}, {0}};
    asked->path = tool_read_options_and_file(line, rules, NULL);
    return !asked->path || hull_file_open(&asked->file, asked->path);
}
