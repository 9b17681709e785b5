"""The recipes of the manual that need no other tool."""

import json
import os

import yaml

from tests.command.project import PUSHCHECK
from tests.command.samples import HIGH, LOW
from tests.output.validators import CHECKOUT, check_schema


def test_the_gitlab_job_reports_every_finding_and_fails_for_a_new_one(project):
    manual = (CHECKOUT / "docs/integrations.md").read_text("utf-8")
    recipe = manual.split("## GitLab CI")[1].split("```yaml\n")[1].split("```")[0]
    base = project.write({".gitlab-ci.yml": recipe, "old.go": LOW}).commit()
    check_schema("--builtin-schema", "vendor.gitlab-ci", project.root / ".gitlab-ci.yml")
    job = yaml.safe_load(recipe)["pushcheck"]

    def run_job(**variables):
        variables["PATH"] = os.pathsep.join([os.path.dirname(PUSHCHECK), os.environ["PATH"]])
        result = project.call("sh", "-ec", "\n".join(job["script"]), env=variables)
        issues = json.loads(project.read(job["artifacts"]["reports"]["codequality"]))
        return result.status, [issue["location"]["path"] for issue in issues]

    assert run_job() == (0, ["old.go"])
    project.write({"new.go": HIGH}).commit()
    assert run_job(CI_MERGE_REQUEST_DIFF_BASE_SHA=base) == (1, ["new.go", "old.go"])
