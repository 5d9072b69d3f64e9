"""Counts with progress, completes a board, and walks through the solutions of a small one."""

from queenstone import Client

with Client() as client:
    job = client.start.count_queens(15)
    for progress in job:
        print(f"{progress.done or 0:.0%}")
    print(job.result().count, "solutions for n=15")

    print(client.solve_queens(8, fixed=[(0, 3), (7, 5)]))

    for solution in client.iter_queens(6):
        print(solution)
