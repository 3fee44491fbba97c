import pytest
from devices import Device


@pytest.fixture
def device(browser, hosted, tmp_path):
    """A new phone, with the app's link. No page may raise an error or break its content security policy."""
    device = Device(browser.browser_type, tmp_path / "profile", hosted.url)
    yield device
    device.kill()
    assert device.faults == []
