"""Plays the default tournament, and saves the top of its report as docs/images/report.png."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PICTURE = ROOT / "docs" / "images" / "report.png"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
WIDTH, HEIGHT = 1040, 1450
QUIET_AND_OFFLINE = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
]


def photograph(browser: str, page: Path, profile: Path) -> None:
    command = [browser, *QUIET_AND_OFFLINE, f"--user-data-dir={profile}"]
    # Chromium won't start its sandbox as root.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--no-sandbox")
    command += [f"--window-size={WIDTH},{HEIGHT}", f"--screenshot={PICTURE}", page.as_uri()]
    PICTURE.parent.mkdir(exist_ok=True)
    taken = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    if taken.returncode != 0:
        sys.exit(f"{browser} failed:\n{taken.stderr}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boneyard", default=str(ROOT / "target" / "release" / "boneyard"))
    parser.add_argument("--browser", help="Chromium or Chrome [default: the first on PATH]")
    arguments = parser.parse_args()
    names = [arguments.browser] if arguments.browser else BROWSERS
    browser = next(filter(None, map(shutil.which, names)), None)
    if browser is None:
        parser.error("found no Chromium or Chrome; name one with --browser")
    if shutil.which(arguments.boneyard) is None:
        parser.error(f"found no {arguments.boneyard}; run `cargo build --release`")
    with tempfile.TemporaryDirectory() as scratch:
        run = Path(scratch) / "run"
        command = [arguments.boneyard, "tournament", "--quiet", "--out", str(run)]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        photograph(browser, run / "report.html", Path(scratch) / "profile")
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
