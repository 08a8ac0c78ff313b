"""docker-compose.yml as Compose reads it, and its services' commands as plain processes on loopback."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import deckodds
from cluster.rig import BIN, LOOPBACK, free_port, result_bytes, until

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def services():
    for compose in ["docker-compose"], ["docker", "compose"]:
        if (
            shutil.which(compose[0])
            and not subprocess.run([*compose, "version"], capture_output=True).returncode
        ):
            command = *compose, "--env-file", "/dev/null", "--profile", "job", "config", "--format", "json"
            read = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
            assert (read.returncode, read.stderr) == (0, "")
            return json.loads(read.stdout)["services"]
    pytest.skip("needs docker-compose, or docker with its compose plugin")


def test_ports_are_published_on_loopback_only_and_workers_can_scale(services):
    assert {port["host_ip"] for service in services.values() for port in service.get("ports", [])} == {
        LOOPBACK
    }
    assert not {"ports", "container_name"} & services["worker"].keys()


def test_what_is_waited_for_has_a_health_check_and_what_stays_up_restarts(services):
    for service in services.values():
        for name, dependency in service.get("depends_on", {}).items():
            assert ("healthcheck" in services[name]) == (dependency["condition"] == "service_healthy")
    for name in "scheduler", "worker":
        assert services[name]["restart"] == "unless-stopped"


def test_nothing_runs_as_root_and_the_kernels_are_shared(services):
    image = (ROOT / "Dockerfile").read_text()
    assert re.findall(r"^USER (.*)", image, re.M) == ["1000"]
    assert {service["user"] for service in services.values()} == {"1000:1000"}
    [cache] = re.findall(r"DECKODDS_KERNEL_CACHE=(\S+)", image)
    for name in "kernels", "worker":
        assert [(volume["source"], volume["target"]) for volume in services[name]["volumes"]] == [
            ("kernels", cache)
        ]


def test_the_image_copies_only_what_exists_and_is_not_ignored():
    copies = re.findall(r"^COPY (.*) \S+$", (ROOT / "Dockerfile").read_text(), re.M)
    sources = " ".join(copies).split()
    assert sorted(sources) == sorted(re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M))
    assert all((ROOT / source).exists() for source in sources)


def test_the_services_run_a_job_and_a_worker_comes_back_with_its_scheduler(rig, services):
    ports = {port: str(free_port()) for port in ("8786", "8787", "8788")}

    def local(word):
        return re.sub(
            r"\b878[678]\b", lambda port: ports[port[0]], word.replace("//scheduler", f"//{LOOPBACK}")
        )

    def start(command, **options):
        words = local("\0".join(command)).replace("--host\0scheduler", f"--host\0{LOOPBACK}").split("\0")
        return rig.start(BIN / words[0], *words[1:], **options)

    def is_healthy(name):
        return start(services[name]["healthcheck"]["test"][1:]).status() == 0

    def up(name, *options):
        assert not is_healthy(name)
        process = start([*services[name]["command"], *options])
        until(lambda: is_healthy(name), process)
        return process

    scheduler = up("scheduler")
    start(services["kernels"]["command"]).succeeds()
    worker = up("worker", "--host", LOOPBACK)
    scheduler.kill()
    up("scheduler")
    # The restart policy acts only on a worker that exits.
    worker.status()
    up("worker", "--host", LOOPBACK)

    service = services["job"]
    [job] = service["command"]
    env = {name: local(value) for name, value in service["environment"].items()}
    client = start([*service["entrypoint"], job], env=env, files={job: (ROOT / job).read_text()}).succeeds()
    deckodds.run(ROOT / job, out=rig.out)
    assert result_bytes(client.folder / "results", Path(job).stem) == result_bytes(rig.out, Path(job).stem)
