import asyncio
from array import array
from xml.etree import ElementTree

import pytest

import queenstone
from harness import wait_until
from queenstone import AsyncClient

ENDLESS = 22  # a count that would take hours


def await_no_running_job(client):
    wait_until(lambda: all(job.status == "cancelled" for job in client.list_jobs()))


def test_queens_are_counted(client):
    total = client.count_queens(8)
    assert (total.n, total.count, total.unique) == (8, 92, 12)
    assert client.count_queens(8, fixed={(0, 0)}, blocked=iter([(1, 4)])).count == 3


def test_iterating_crosses_pages(client):
    solutions = list(client.iter_queens(8, limit=10))
    assert len(solutions) == 92
    assert solutions == sorted(solutions) == client.list_queens(8).solutions


def test_a_solution_is_checked_and_drawn(client):
    found = client.solve_queens(4, method="backtrack", trace=True)
    assert str(found) == "* Q * *\n* * * Q\nQ * * *\n* * Q *"
    assert (found.steps[0].action, found.steps[0].row, found.steps[0].column) == ("place", 0, 0)
    crowns = ElementTree.fromstring(found._repr_svg_()).findall("{*}path[@transform]")
    assert crowns[1].get("transform") == "translate(3 1)"
    assert client.check_queens(found.solution).valid
    assert client.check_queens([0, None, 2]).conflicts == [[[0, 0], [2, 2]]]


def test_no_solution_is_a_result(client):
    found = client.solve_queens(3)
    assert (found.result, found.solution, found._repr_svg_()) == ("impossible", None, None)


def test_the_parts_of_a_huge_solution_are_joined(client):
    n = 120_001
    columns = client.solve_queens(n, seed=1).solution
    assert isinstance(columns, array)
    for slope in (-1, 0, 1):
        assert len({column + slope * row for row, column in enumerate(columns)}) == n
    assert client.request("queens.solve", n=n, seed=1)["solution"] == list(columns)


@pytest.mark.threaded
def test_a_job_yields_progress_and_is_cancelled(client):
    job = client.start.count_queens(ENDLESS)
    report = next(iter(job))
    assert (report.job, job.done()) == (job.id, False)
    client.ping()
    job.cancel()
    with pytest.raises(queenstone.Cancelled):
        job.result()


def test_a_job_can_be_cancelled_before_it_has_a_name_and_spares_the_others(client):
    kept, dropped = (client.start.analyze("h8 i9", time_ms=30_000) for _ in range(2))
    assert dropped.id is None
    dropped.cancel()
    assert not kept.done()
    kept.cancel()
    assert kept.result().move not in ("h8", "i9")


def test_a_timeout_stops_the_job_and_leaves_the_client_usable(client):
    with pytest.raises(TimeoutError):
        client.count_queens(ENDLESS, timeout=0.01)
    await_no_running_job(client)


def test_an_error_in_the_progress_callback_stops_the_job(client):
    with pytest.raises(ZeroDivisionError):
        client.count_queens(ENDLESS, on_progress=lambda _: 1 / 0)
    await_no_running_job(client)


def test_cancelling_a_task_stops_its_job(port):
    async def main():
        async with AsyncClient(port=port) as client:
            named = asyncio.Queue()
            task = asyncio.create_task(client.count_queens(ENDLESS, on_progress=named.put_nowait))
            job = await client.job((await named.get()).job)
            task.cancel()
            await job.result(30)

    with pytest.raises(queenstone.Cancelled):
        asyncio.run(main())


def test_a_detached_job_is_picked_up_by_another_client(connect):
    first = connect()
    name = first.start.count_queens(11, detach=True).id
    first.close()
    assert connect().job(name, queenstone.QueensCount).result().count == 2680


def test_a_detached_job_outlasts_a_timeout_and_is_cancelled_by_name(client):
    job = client.start.count_queens(ENDLESS, detach=True)
    with pytest.raises(queenstone.Timeout):
        job.result(0.01)
    assert client.get_job(job.id).status in ("queued", "running")
    client.cancel_job(job.id)
    with pytest.raises(queenstone.Cancelled):
        job.result()


def test_a_refused_job_raises(client):
    with pytest.raises(queenstone.BadArgument):
        client.start.count_queens(-1).result()
    with pytest.raises(queenstone.BadArgument):
        client.start.count_queens(-1, detach=True)
