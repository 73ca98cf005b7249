"""Addresses from the environment are completed, or refused."""

import pytest

from zhiwei import environment


@pytest.mark.parametrize(
    ("url", "port"),
    [("smtp://mail", 25), ("smtp+tls://mail", 587), ("smtp+ssl://mail", 465), ("smtp+tls://cook:word@mail:2525", 2525)],
)
def test_a_mail_server_has_the_usual_port_of_its_scheme(url, port):
    assert environment.mail_server(url)["EMAIL_PORT"] == port


@pytest.mark.parametrize(
    ("typed", "origin"),
    [("HTTPS://Food.Example.org.:443/", "https://food.example.org"), ("http://[::1]:8000", "http://[::1]:8000")],
)
def test_the_sites_address_is_the_origin_that_a_browser_sends(typed, origin):
    assert environment.address(typed).geturl() == origin


@pytest.mark.parametrize("typed", ["http://my kitchen", "http://my_kitchen", "http://food?x", "http://[fe80::1%eth0]"])
def test_an_address_at_which_no_page_would_be_served_is_refused(typed):
    with pytest.raises(ValueError):  # noqa: PT011
        environment.address(typed)
