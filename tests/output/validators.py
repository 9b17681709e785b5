"""Other people's judges of our SARIF. scripts/setup --dev installs them."""

import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
TOOLS = CHECKOUT / ".venv"
# GH1004 caps the results lower than GitHub does, and SARIF2006 makes web requests.
MULTITOOL_RULES = {
    "GH1001.ProvideRequiredLocationProperties": "Error",
    "GH1002.InlineThreadFlowLocations": "Error",
    "GH1003.ProvideRequiredRegionProperties": "Error",
    "GH1005.LocationsMustBeRelativeUrisOrFilePaths": "Error",
    "GH1006.ProvideCheckoutPath": "Error",
    "GH1007.ProvideFullyFormattedMessageStrings": "Error",
    "SARIF2006.UrisShouldBeReachable": "Disabled",
}
RULE_SETTING = '<Properties Key="%s.Options"><Property Key="RuleEnabled" Value="%s"/></Properties>'


def tool(*command, **how):
    """Run a program that must succeed, and return what it printed."""
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **how)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def check_schema(*arguments):
    tool(sys.executable, "-m", "check_jsonschema", *arguments)


def sarif_errors(*files):
    """Files that break the schema fail at once. The Multitool exits 0 whatever it finds."""
    folders = list(TOOLS.glob("node_modules/@microsoft/sarif-multitool-*"))
    assert folders, "run scripts/setup --dev"
    check_schema("--schemafile", folders[0] / "sarif-2.1.0.json", *files)
    settings = files[0].with_name("multitool.xml")
    rules = (RULE_SETTING % setting for setting in MULTITOOL_RULES.items())
    settings.write_text(f"<Properties>{''.join(rules)}</Properties>")
    command = ("validate", *files, "--rule-kind", "Sarif;Ghas", "--config", settings)
    without_icu = os.environ | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"}
    output = tool(folders[0] / "Sarif.Multitool", *command, env=without_icu)
    assert "Analysis completed successfully" in output, output
    return [line for line in output.splitlines() if ": error " in line]
