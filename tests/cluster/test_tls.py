from contextlib import closing

import pytest
from distributed import Security

import deckodds
from cluster.rig import SIMULATION, Rig, result_bytes


def new_identity(folder):
    """A certificate that is its own authority, as the three TLS settings."""
    made = Security.temporary()
    (folder / "cert.pem").write_text(made.tls_client_cert)
    (folder / "key.pem").write_text(made.tls_client_key)
    files = {"CA_FILE": "cert.pem", "CERT": "cert.pem", "KEY": "key.pem"}
    return {f"DECKODDS_TLS_{name}": str(folder / file) for name, file in files.items()}


@pytest.fixture(scope="module")
def trusted(tmp_path_factory):
    return new_identity(tmp_path_factory.mktemp("trusted"))


@pytest.fixture(scope="module")
def address(tmp_path_factory, trusted):
    ca_file, cert, key = trusted.values()
    options = "--protocol", "tls", "--tls-ca-file", ca_file, "--tls-cert", cert, "--tls-key", key
    with closing(Rig(tmp_path_factory.mktemp("tls"))) as rig:
        address = rig.scheduler(*options).address
        rig.worker(address, *options)
        yield address


def test_a_run_over_tls(rig, undisturbed, address, trusted):
    assert address.startswith("tls://")
    dotenv = "".join(f"{name}={value}\n" for name, value in trusted.items())
    rig.run(SIMULATION, scheduler=address.removeprefix("tls://"), files={".env": dotenv}).succeeds()
    assert result_bytes(rig.out) == undisturbed(SIMULATION)


@pytest.mark.parametrize("wrong", [["CA_FILE"], ["CERT", "KEY"]], ids=["authority", "certificate"])
def test_a_stranger_is_refused(rig, address, trusted, wrong):
    stranger = new_identity(rig.folder)
    env = trusted | {f"DECKODDS_TLS_{name}": stranger[f"DECKODDS_TLS_{name}"] for name in wrong}
    rig.run(SIMULATION, scheduler=address, env=env | {"DECKODDS_CONNECT_TIMEOUT": 1}).fails(1, address, "TLS")
    assert not rig.out.exists()


def test_a_client_without_tls_is_refused(rig, address):
    plain = address.replace("tls", "tcp")
    rig.run(SIMULATION, scheduler=plain, env={"DECKODDS_CONNECT_TIMEOUT": 1}).fails(1, plain, "TLS")


@pytest.mark.parametrize(
    ("scheme", "changes", "message"),
    [
        ("tcp", {}, "write tls:// for tcp://"),
        ("tls", {"CA_FILE": "", "CERT": "", "KEY": ""}, "needs certificates"),
        ("tls", {"CA_FILE": ""}, "DECKODDS_TLS_CA_FILE: TLS needs this setting too"),
        ("tls", {"CERT": "absent.pem"}, "DECKODDS_TLS_CERT: there is no file absent.pem"),
        ("tls", {"KEY": __file__}, "cannot be used together"),
    ],
)
def test_wrong_settings_are_told_before_connecting(monkeypatch, address, trusted, scheme, changes, message):
    for name, value in (trusted | {f"DECKODDS_TLS_{name}": value for name, value in changes.items()}).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("DECKODDS_SCHEDULER", address.replace("tls", scheme))
    with pytest.raises(deckodds.InputError, match=message):
        deckodds.run({"deal": {"hand": 5}, "events": {"ace": "has(hand & aces)"}})
