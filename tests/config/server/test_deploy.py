"""Keeps deploy/ in step with the product, since no test runs a container."""

import re
import tomllib

import pytest
import yaml
from django.core.management import get_commands, load_command_class

from tests.running_site import ROOT


def read(path):
    return (ROOT / path).read_text()


SERVICES = yaml.safe_load(read("deploy/compose.yaml"))["services"]
OURS = {name: service for name, service in SERVICES.items() if service["image"] == "tapete"}


def options_of(service):
    name, *arguments = OURS[service]["command"]
    return load_command_class(get_commands()[name], name).create_parser("tapete", name).parse_args(arguments)


def variables_in(text):
    return set(re.findall(r"\b(?:TAPETE_[A-Z_]+|(?:DATABASE|REDIS|EMAIL)_URL)\b", text))


@pytest.mark.parametrize("service", sorted(OURS.keys() - {"manage"}))
def test_each_service_runs_a_command_that_exists(service):
    assert options_of(service)


def test_the_proxy_the_probe_and_prometheus_find_their_ports():
    port = options_of("web").port
    assert f"dynamic a web {port} " in read("deploy/Caddyfile")
    assert f":{port}/healthz" in SERVICES["web"]["healthcheck"]["test"][-1]
    for job in yaml.safe_load(read("deploy/prometheus/prometheus.yml"))["scrape_configs"]:
        [found] = job["dns_sd_configs"]
        assert options_of(*found["names"]).metrics == ("0.0.0.0", found["port"])


def test_only_the_proxy_is_public():
    for name, service in SERVICES.items():
        assert name == "proxy" or all(port.startswith("127.0.0.1:") for port in service.get("ports", ()))


def test_every_variable_is_one_that_the_settings_read_and_the_docs_list():
    known = variables_in(
        read("config/settings.py") + read("config/environment.py") + read("accounts/settings.py")
    )
    used = variables_in(
        "".join(read(f"deploy/{name}") for name in ("compose.yaml", "Dockerfile", ".env.example"))
    )
    assert used - known == {"TAPETE_DOMAIN"}
    assert known == variables_in(read("docs/reference.md"))


def test_the_example_asks_for_all_that_is_needed_and_holds_no_secret():
    required = set(re.findall(r"\$\{(\w+):\?", read("deploy/compose.yaml")))
    example = dict(re.findall(r"^(\w+)=(.*)$", read("deploy/.env.example"), re.MULTILINE))
    assert example == dict.fromkeys(required, "")


def test_the_image_is_given_all_that_the_wheel_needs():
    given = set(re.findall(r"^!(.+)$", read("deploy/Dockerfile.dockerignore"), re.MULTILINE))
    wheel = tomllib.loads(read("pyproject.toml"))["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert {*wheel["only-include"], wheel["hooks"]["custom"]["path"]} <= given
    assert all((ROOT / path).exists() for path in given)
