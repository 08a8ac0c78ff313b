"""The output folder: shared by two runs, unwritable, full, or not to be touched."""

import pytest

from cluster.rig import SIMULATION, kept_keys, result_bytes, until


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_two_runs_at_once_into_one_folder(rig, undisturbed):
    clients = [rig.run(SIMULATION, "--workers", 1, hold=4) for _ in range(2)]
    for client in clients:
        until(client.is_held, client)
    for client in clients:
        client.release()
    for client in clients:
        client.succeeds()
    assert [path.name for path in (rig.out / "job").iterdir()] == ["results.parquet"]
    assert result_bytes(rig.out) == undisturbed(SIMULATION)
    again = rig.run(SIMULATION).succeeds()
    assert not again.tasks
    assert "damaged" not in again.errors
    assert result_bytes(rig.out) == undisturbed(SIMULATION)


def test_force_does_all_the_work_again(rig):
    rig.run(SIMULATION, "--set", "trials=1e5", probe=False).succeeds()
    keys, table = kept_keys(rig.out), result_bytes(rig.out)
    rig.run(SIMULATION, "--set", "trials=1e5", "--force", probe=False).succeeds()
    assert sorted(kept_keys(rig.out)) == sorted(keys * 2)
    assert result_bytes(rig.out) == table


@pytest.mark.parametrize("blocked", ["out", "out/job", "out/.work"])
def test_an_unwritable_folder_is_found_before_computing(rig, blocked):
    (rig.folder / blocked).parent.mkdir(exist_ok=True)
    (rig.folder / blocked).write_text("a file, where a folder should be")
    rig.run(SIMULATION, "--set", "trials=1e15", probe=False).fails(2, blocked, "cannot write here", "--out")


@pytest.mark.parametrize(
    ("change", "message"),
    [("trials=1e6", "cannot keep work"), ("title=New", "results.parquet")],
    ids=["while keeping work", "while writing the table"],
)
def test_a_full_disk_leaves_the_earlier_result_whole(rig, undisturbed, change, message):
    job = SIMULATION.replace("3e6", "1e5")
    rig.run(job, probe=False).succeeds()
    earlier = contents(rig.out / "job")
    # No file may grow past one block.
    full = "sh", "-c", 'ulimit -f 1 && exec "$@"', "sh"
    rig.run(job, "--set", change, probe=False, inside=full).fails(1, message, "File too large")
    assert contents(rig.out / "job") == earlier
    rig.run(SIMULATION, probe=False).succeeds()
    assert result_bytes(rig.out) == undisturbed(SIMULATION)


@pytest.mark.parametrize(
    "question",
    ["has(hand & acse)", "1 / (count(hand & aces) + 5 - n) > 0"],
    ids=["when read", "when counted"],
)
def test_bad_input_writes_nothing(rig, question):
    job = f"deal: {{hand: n}}\nsweep: {{n: [2, 5, 3]}}\nevents:\n  bad: {question}\n"
    rig.run(job, probe=False).fails(2, "job.yaml:4")
    assert not rig.out.exists()
