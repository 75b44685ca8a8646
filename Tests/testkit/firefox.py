"""Firefox with its default settings, but for the dialogs of a first start."""

import json

from testkit.session import write

PREFERENCES = {
    "browser.aboutwelcome.enabled": False,
    "browser.preonboarding.enabled": False,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "termsofuse.bypassNotification": True,
    "toolkit.telemetry.reportingpolicy.firstRun": False,
}


def firefox_command(folder, address, width=1100, height=680):
    size = {"main-window": {"width": str(width), "height": str(height), "sizemode": "normal"}}
    write(folder / "profile/xulstore.json", json.dumps({"chrome://browser/content/browser.xhtml": size}))
    write(
        folder / "profile/user.js",
        "".join(f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in PREFERENCES.items()),
    )
    return ["firefox-esr", "--no-remote", "--profile", folder / "profile", address]
